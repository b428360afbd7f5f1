#include "ui/stacks/json_pane.h"

#include "models/base/qt_text.h"
#include "ui/conflicts/conflict_dialog.h"
#include "ui/stacks/json_edit.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QScopedValueRollback>

namespace cuestack {

JsonPane::JsonPane(Workspace& workspace)
    : workspace_(workspace), text_(workspace.document), edit_(new JsonEdit), footer_(new QWidget),
      message_(makeLabel()),
      discard_(makeTextButton(tr("Discard"), tr("Drop the text with errors, and show the stacks as they are"),
                              [this] { undo(); })),
      choose_(makeTextButton(tr("Choose…"), tr("Choose between what you typed and what was changed meanwhile"),
                             [this] { settleConflicts(); })) {
    describeControl(edit_, tr("Stack JSON"), tr("The stacks as they are saved. Type here and the cards follow."));
    message_->setObjectName("jsonProblem");
    message_->setWordWrap(true);
    message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(
        makeTextButton(tr("Go to line"), tr("Put the cursor on this problem's line"), [this] { goToFirstProblem(); }));
    buttons->addWidget(choose_);
    buttons->addWidget(discard_);
    buttons->addStretch();
    auto* footer = new QVBoxLayout(footer_);
    footer->setContentsMargins({});
    footer->setSpacing(4);
    footer->addWidget(message_);
    footer->addLayout(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(edit_, 1);
    layout->addWidget(footer_);
    footer_->hide();

    constexpr int pauseMs = 400;
    constexpr int catchUpMs = 100;
    pause_.setSingleShot(true);
    pause_.setInterval(pauseMs);
    catchUp_.setSingleShot(true);
    catchUp_.setInterval(catchUpMs);
    connect(&pause_, &QTimer::timeout, this, [this] { commit(); });
    connect(&catchUp_, &QTimer::timeout, this, &JsonPane::catchUp);
    connect(edit_, &JsonEdit::typed, this, &JsonPane::noteTyping);
    connect(edit_, &JsonEdit::focusLost, this, [this] {
        endTypingRun();
        // Not sooner, since new lines would move the text under the designer's hands.
        isStale_ = isStale_ || text_.lacksAliases();
        if (text_.lacksAliases()) catchUp();
    });
    connect(edit_, &JsonEdit::cursorPlaced, this, [this] {
        endTypingRun();
        const std::optional<StackId> stack = hasErrors_ ? std::nullopt : text_.stackAt(edit_->cursorLine());
        if (stack) workspace_.selection.select(*stack);
    });
    connect(edit_, &JsonEdit::undoAsked, this, &JsonPane::undo);
    connect(edit_, &JsonEdit::redoAsked, this, &JsonPane::redo);
    connect(&workspace.document, &Document::changed, this, &JsonPane::follow);
    connect(&workspace.document, &Document::reset, this, &JsonPane::followReset);
    connect(&workspace.document, &Document::brokenStackTextChanged, this, &JsonPane::followBrokenText);
    connect(&workspace.problems, &ProblemMonitor::changed, this, &JsonPane::followProblems);
}

void JsonPane::noteTyping() {
    if (typingRun_ == Gesture::None) {
        typingRun_ = newGesture();
        isTypingUnrecorded_ = true;
    }
    undoneTyping_.reset();
    isPending_ = true;
    pause_.start();
}

void JsonPane::endTypingRun() {
    commit();
    typingRun_ = Gesture::None;
}

void JsonPane::settleConflicts() {
    // The stacks may have changed again since the conflicts were found, so the text is tried first.
    mergeAsking(this, ConflictSource::StackText, [this](const Choices& choices) {
        isPending_ = true;
        if (!commit(choices) && !text_.conflicts().empty()) throw EditConflict(text_.conflicts());
    });
}

bool JsonPane::commit(const Choices& choices) {
    pause_.stop();
    if (!std::exchange(isPending_, false)) return !hasErrors_;
    {
        const QScopedValueRollback applying(isApplying_, true);
        hasErrors_ = !text_.apply(edit_->text().toStdString(), typingRun_, choices);
    }
    workspace_.document.setBrokenStackText(brokenText());
    if (isStale_ && !hasErrors_)
        rewrite();
    else
        showProblems();
    return !hasErrors_;
}

void JsonPane::follow(const Catalog& before) {
    if (isApplying_) {
        isTypingUnrecorded_ = false;
        return;
    }
    undoneTyping_.reset();
    const Catalog& now = workspace_.catalog();
    if (now.stacks == before.stacks && now.shape == before.shape && now.unknown == before.unknown &&
        now.comments == before.comments)
        return;
    typingRun_ = Gesture::None;
    isStale_ = true;
    if (isVisible()) catchUp_.start();
}

void JsonPane::followReset() {
    text_.forgetVanished();
    typingRun_ = Gesture::None;
    undoneTyping_.reset();
    isStale_ = true;
    isPending_ = hasErrors_ = false;
    catchUp();
}

BrokenStackText JsonPane::brokenText() const {
    return hasErrors_ ? BrokenStackText{edit_->text(), toQt(text_.soundText())} : BrokenStackText();
}

void JsonPane::followBrokenText() {
    const BrokenStackText broken = workspace_.document.brokenStackText();
    if (broken == brokenText()) return;
    text_.resumeFrom(broken.lastSoundText.toStdString());
    edit_->showText(broken.text);
    isStale_ = isPending_ = true;
    commit();
}

void JsonPane::followProblems() {
    Problems problems;
    for (const Problem& problem : workspace_.problems.problems())
        if (std::holds_alternative<StackId>(problem.subject)) problems.push_back(problem);
    if (problems == stackProblems_) return;
    stackProblems_ = std::move(problems);
    if (isVisible() && !isPending_) showProblems();
}

std::optional<std::pair<int, int>> JsonPane::markedLines() const {
    return markedStack_ && !hasErrors_ ? text_.linesOf(*markedStack_) : std::nullopt;
}

void JsonPane::markStack(std::optional<StackId> stack) {
    markedStack_ = stack;
    showMarkedStack();
}

void JsonPane::showMarkedStack() {
    if (!isVisible() || isPending_ || isApplying_) return;
    catchUp();
    const auto lines = markedLines();
    edit_->showBand(lines);
    if (lines && !edit_->hasFocus()) edit_->scrollToLines(*lines);
}

void JsonPane::showEvent(QShowEvent* /*event*/) {
    catchUp();
    if (!isPending_) showProblems();
    showMarkedStack();
}

void JsonPane::catchUp() {
    if (isStale_ && isVisible() && !isPending_ && !hasErrors_) rewrite();
}

void JsonPane::rewrite() {
    pause_.stop();
    isStale_ = isPending_ = hasErrors_ = isTypingUnrecorded_ = false;
    edit_->showText(toQt(text_.write()));
    workspace_.document.setBrokenStackText({});
    showProblems();
}

void JsonPane::showProblems() {
    const Problems problems = text_.problems(targetProblemsIn(stackProblems_));
    edit_->showProblems(problems);
    edit_->showBand(markedLines());
    footer_->setVisible(!problems.empty());
    discard_->setVisible(hasErrors_);
    choose_->setVisible(!text_.conflicts().empty());
    if (problems.empty()) return;

    const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
    const Problem& first = error == problems.end() ? problems.front() : *error;
    firstProblemLine_ = std::max(first.line, 1);
    const QString place = first.place.empty() ? "" : toQt(first.place) + ": ";
    const QString more = problems.size() > 1 ? tr(" (and %1 more)").arg(problems.size() - 1) : "";
    const QString held = text_.conflicts().empty() ? tr("Not applied, and not saved until mended. Line %1: %2%3")
                                                   : tr("Not applied, and not saved until you choose. Line %1: %2%3");
    wholeMessage_ = (hasErrors_ ? held : tr("Line %1: %2%3"))
                        .arg(QString::number(firstProblemLine_), place + toQt(first.message), more);
    message_->setToolTip(plainToolTip(wholeMessage_));
    fitMessage();
    setRole(message_, first.severity == Severity::Error ? "error" : "warning");
}

// The label wraps between words only, and would cut off one that is wider than itself.
void JsonPane::fitMessage() {
    QStringList words = wholeMessage_.split(' ');
    for (QString& word : words) word = message_->fontMetrics().elidedText(word, Qt::ElideMiddle, width());
    message_->setText(words.join(' '));
}

void JsonPane::resizeEvent(QResizeEvent* /*event*/) {
    fitMessage();
}

void JsonPane::goToFirstProblem() {
    edit_->goToLine(firstProblemLine_);
}

// Typing that never reached the document is the latest thing done, so it is the first to be undone.
void JsonPane::undo() {
    endTypingRun();
    if (hasErrors_ || isTypingUnrecorded_) {
        // It is only a difference from the text that it was typed into, and that text is about to go.
        if (!isStale_) undoneTyping_ = edit_->text();
        rewrite();
        return;
    }
    workspace_.document.undoStack().undo();
    catchUp();
}

void JsonPane::redo() {
    endTypingRun();
    if (undoneTyping_) {
        edit_->showText(*undoneTyping_);
        noteTyping();
        commit();
        return;
    }
    workspace_.document.undoStack().redo();
    catchUp();
}

} // namespace cuestack
