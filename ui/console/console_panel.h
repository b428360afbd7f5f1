#pragma once

#include "models/script/script_console.h"
#include "models/workspace/workspace.h"

#include <QWidget>

class QPlainTextEdit;
class QTextCharFormat;
class QToolButton;

namespace cuestack {

/// Runs JavaScript against the editor's engine. Nothing runs but what the designer types or opens here.
class ConsolePanel final : public QWidget {
    Q_OBJECT

public:
    explicit ConsolePanel(Workspace& workspace);

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Ink { Plain, Dim, Warning, Error };

    static QTextCharFormat formatOf(Ink ink);
    void runTyped();
    void chooseFile();
    void runFile(const QString& file);
    void run(const Script& script, const QString& echo);
    bool buttonStops() const;
    void showButton();
    void showOutcome(const ScriptOutcome& outcome);
    void append(const QString& text, Ink ink = Ink::Plain);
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
