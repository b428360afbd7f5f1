#pragma once

#include "models/script/script_console.h"
#include "models/workspace.h"

#include <QWidget>

class QPlainTextEdit;
class QToolButton;

namespace cuestack {

/// Runs JavaScript against the editor's engine. Nothing runs but what the designer types or opens here.
class ConsolePanel final : public QWidget {
    Q_OBJECT

public:
    explicit ConsolePanel(Workspace& workspace);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void runTyped();
    void runFile();
    void run(const Script& script, const QString& echo);
    void showOutcome(const ScriptOutcome& outcome);
    void append(const QString& text, const QColor* color = nullptr);
    bool recall(int step);

    Workspace& workspace_;
    ScriptConsole* console_;
    QPlainTextEdit* output_;
    QPlainTextEdit* input_;
    QToolButton* run_;
    QStringList history_;
    qsizetype recalled_ = 0;
};

} // namespace cuestack
