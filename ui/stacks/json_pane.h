#pragma once

#include "models/stacks/stack_text.h"
#include "models/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace cuestack {

class JsonEdit;

/// The stacks as text. Typing becomes an edit of the document after a pause, and the document's changes become text.
/// Text with errors is never written over: it stays until it is mended or discarded. The document holds a copy,
/// so that it is recovered after a crash.
class JsonPane : public QWidget {
    Q_OBJECT

public:
    explicit JsonPane(Workspace& workspace);

    /// Applies what was typed. False when it has errors, or conflicts that `choices` does not settle.
    bool commit(const Choices& choices = {});
    void goToFirstProblem();
    /// Highlights its lines, and scrolls to them.
    void markStack(std::optional<StackId> stack);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void noteTyping();
    void endTypingRun();
    void settleConflicts();
    void follow(const Catalog& before);
    void followReset();
    void followBrokenText();
    BrokenStackText brokenText() const;
    void followProblems();
    void showMarkedStack();
    void catchUp();
    void rewrite();
    void showProblems();
    void fitMessage();
    std::optional<std::pair<int, int>> markedLines() const;
    void undo();
    void redo();

    Workspace& workspace_;
    StackText text_;
    JsonEdit* edit_;
    QWidget* footer_;
    QLabel* message_;
    QToolButton* discard_;
    QToolButton* choose_;
    QTimer pause_;
    QTimer catchUp_;         ///< Keeps a drag on a card from writing the text at every step.
    Problems stackProblems_; ///< The project check's latest about stacks.
    std::optional<StackId> markedStack_;
    QString wholeMessage_;
    int firstProblemLine_ = 0;
    Gesture typingRun_ = Gesture::None;
    std::optional<QString> undoneTyping_; ///< Text that the document never held, kept for a redo.
    bool isStale_ = true;                 ///< The document has changes that the text lacks.
    bool isPending_ = false;              ///< The text has typing that was not read yet.
    bool hasErrors_ = false;
    bool isApplying_ = false;
    bool isTypingUnrecorded_ = false; ///< The run of typing has made no undo step.
};

} // namespace cuestack
