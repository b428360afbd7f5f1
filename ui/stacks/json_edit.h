#pragma once

#include "engine/base/problem.h"

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace cuestack {

/// A text field for JSON, with line numbers and problems marked at their lines. It keeps no undo history of its own.
class JsonEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    JsonEdit();

    /// Unlike `toPlainText`, it keeps the no-break spaces in names.
    QString text() const;
    /// Replaces only what differs, so that the cursor and the scroll position stay. It is not `typed`.
    void showText(const QString& text);
    void showProblems(const Problems& problems);
    /// What is wrong on a line, counted from 1; empty when nothing is.
    QString problemsOn(int line) const;
    /// Tints from the first line up to the second.
    void showBand(std::optional<std::pair<int, int>> lines);

    int cursorLine() const { return textCursor().blockNumber() + 1; }
    void goToLine(int line);
    /// As much of them as fits, from the first.
    void scrollToLines(std::pair<int, int> lines);

signals:
    void typed();
    /// By the designer, and not by typing.
    void cursorPlaced();
    void focusLost();
    void undoAsked();
    void redoAsked();

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    struct Mark {
        QTextCursor place; ///< Moves with the text.
        Severity severity;
        QString message;
    };

    QTextCursor startOfLine(int line) const;
    std::optional<Severity> severityOn(int line) const;
    void forEachLineInSight(const std::function<void(int line, const QRect& area)>& visit) const;
    void fitGutter();
    void paintGutter();
    void showProblemsAt(const QHelpEvent& event);

    QWidget* gutter_;
    QSyntaxHighlighter* highlighter_;
    QColor highlightedFor_; ///< The text colour of the theme that was last highlighted in.
    std::vector<Mark> marks_;
    std::optional<std::pair<QTextCursor, QTextCursor>> band_;
    bool isShowing_ = false;
};

} // namespace cuestack
