#include "ui/stacks/json_edit.h"

#include "models/base/qt_text.h"
#include "ui/stacks/json_highlighter.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QFontDatabase>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolTip>

namespace cuestack {
namespace {

QColor tintOf(QColor color) {
    color.setAlphaF(0.16F);
    return color;
}

} // namespace

JsonEdit::JsonEdit()
    : gutter_(new QWidget(this)), highlighter_(new JsonHighlighter(document())), highlightedFor_(colors().text) {
    QFont mono = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    mono.setStyleHint(QFont::Monospace);
    mono.setPointSizeF(font().pointSizeF());
    setFont(mono);
    setLineWrapMode(NoWrap);
    setUndoRedoEnabled(false);
    setTabChangesFocus(true);
    setAcceptDrops(false);
    gutter_->installEventFilter(this);
    fitGutter();
    connect(this, &QPlainTextEdit::blockCountChanged, this, &JsonEdit::fitGutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
    connect(document(), &QTextDocument::contentsChange, this, [this](int, int removed, int added) {
        if (!isShowing_ && removed + added > 0) emit typed();
    });
}

QString JsonEdit::text() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void JsonEdit::showText(const QString& text) {
    const QString old = this->text();
    if (old == text) return;
    const auto [oldFirst, newFirst] = std::mismatch(old.begin(), old.end(), text.begin(), text.end());
    const auto [oldLast, newLast] =
        std::mismatch(old.rbegin(), std::reverse_iterator(oldFirst), text.rbegin(), std::reverse_iterator(newFirst));
    const QScopedValueRollback showing(isShowing_, true);
    const int top = verticalScrollBar()->value();
    const int left = horizontalScrollBar()->value();
    const int position = textCursor().position();
    const int first = static_cast<int>(oldFirst - old.begin());
    const int end = static_cast<int>(oldLast.base() - old.begin());
    QTextCursor change(document());
    change.setPosition(first);
    change.setPosition(end, QTextCursor::KeepAnchor);
    change.insertText(QString(newFirst, newLast.base() - newFirst));
    if (position >= first && position <= end) {
        change.setPosition(std::min(position, change.position()));
        setTextCursor(change);
    }
    verticalScrollBar()->setValue(top);
    horizontalScrollBar()->setValue(left);
}

QTextCursor JsonEdit::startOfLine(int line) const {
    return QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1));
}

void JsonEdit::showProblems(const Problems& problems) {
    // Every cursor slows typing a little.
    constexpr std::size_t mostMarks = 500;
    marks_.clear();
    for (const Severity severity : {Severity::Error, Severity::Warning})
        for (const Problem& problem : problems)
            if (problem.severity == severity && marks_.size() < mostMarks)
                marks_.push_back({startOfLine(problem.line), severity, toQt(problem.message)});
    viewport()->update();
    gutter_->update();
}

QString JsonEdit::problemsOn(int line) const {
    QStringList messages;
    for (const Mark& mark : marks_)
        if (mark.place.blockNumber() + 1 == line) messages << mark.message;
    return messages.join('\n');
}

std::optional<Severity> JsonEdit::severityOn(int line) const {
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    const int first = block.position();
    const int end = first + block.length();
    const auto mark = std::ranges::find_if(
        marks_, [&](const Mark& at) { return at.place.position() >= first && at.place.position() < end; });
    return mark == marks_.end() ? std::nullopt : std::optional(mark->severity);
}

void JsonEdit::showBand(std::optional<std::pair<int, int>> lines) {
    band_.reset();
    if (lines) band_.emplace(startOfLine(lines->first), startOfLine(lines->second - 1));
    viewport()->update();
}

void JsonEdit::goToLine(int line) {
    setTextCursor(startOfLine(line));
    centerCursor();
    setFocus();
}

void JsonEdit::scrollToLines(std::pair<int, int> lines) {
    QScrollBar* bar = verticalScrollBar();
    bar->setValue(std::min(lines.first - 1, std::max(bar->value(), lines.second - 1 - bar->pageStep())));
}

void JsonEdit::forEachLineInSight(const std::function<void(int, const QRect&)>& visit) const {
    QTextBlock block = firstVisibleBlock();
    double top = blockBoundingGeometry(block).translated(contentOffset()).top();
    for (; block.isValid() && top < viewport()->height(); block = block.next()) {
        const double height = blockBoundingRect(block).height();
        visit(block.blockNumber() + 1, QRectF(0, top, viewport()->width(), height).toRect());
        top += height;
    }
}

void JsonEdit::paintEvent(QPaintEvent* event) {
    {
        QPainter painter(viewport());
        forEachLineInSight([&](int line, const QRect& area) {
            if (const std::optional<Severity> severity = severityOn(line))
                painter.fillRect(area, tintOf(*severity == Severity::Error ? colors().error : colors().warning));
            else if (band_ && line > band_->first.blockNumber() && line <= band_->second.blockNumber() + 1)
                painter.fillRect(area, tintOf(colors().accent));
        });
    }
    QPlainTextEdit::paintEvent(event);
}

void JsonEdit::fitGutter() {
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + 4;
    if (viewportMargins().left() != width) setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(viewport()->x() - width, viewport()->y(), width, viewport()->height());
}

void JsonEdit::paintGutter() {
    QPainter painter(gutter_);
    painter.setFont(font());
    painter.setPen(colors().faintText);
    forEachLineInSight([&](int line, const QRect& area) {
        const QRect cell(0, area.top(), gutter_->width() - 4, fontMetrics().height());
        const std::optional<Severity> severity = severityOn(line);
        if (!severity)
            painter.drawText(cell, Qt::AlignRight | Qt::AlignVCenter, QString::number(line));
        else if (*severity == Severity::Error)
            themedIcon("error", &ThemeColors::error).paint(&painter, cell);
        else
            themedIcon("warning", &ThemeColors::warning).paint(&painter, cell);
    });
}

void JsonEdit::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fitGutter();
}

void JsonEdit::showProblemsAt(const QHelpEvent& event) {
    const QString problems = problemsOn(cursorForPosition({0, event.pos().y()}).blockNumber() + 1);
    QToolTip::showText(event.globalPos(), problems.isEmpty() ? toolTip() : plainToolTip(problems), this);
}

bool JsonEdit::eventFilter(QObject* watched, QEvent* event) {
    if (watched == gutter_ && event->type() == QEvent::Paint)
        paintGutter();
    else if (watched == gutter_ && event->type() == QEvent::ToolTip)
        showProblemsAt(*static_cast<QHelpEvent*>(event));
    else
        return QPlainTextEdit::eventFilter(watched, event);
    return true;
}

bool JsonEdit::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QPlainTextEdit::viewportEvent(event);
    showProblemsAt(*static_cast<QHelpEvent*>(event));
    return true;
}

bool JsonEdit::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && std::exchange(highlightedFor_, colors().text) != colors().text) {
        const QScopedValueRollback showing(isShowing_, true);
        highlighter_->rehighlight();
    }
    return QPlainTextEdit::event(event);
}

void JsonEdit::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Undo)) {
        emit undoAsked();
    } else if (event->matches(QKeySequence::Redo)) {
        emit redoAsked();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        const QString line = textCursor().block().text().left(textCursor().positionInBlock());
        const auto indent = std::ranges::find_if(line, [](QChar letter) { return !letter.isSpace(); }) - line.begin();
        insertPlainText('\n' + line.left(indent) + (line.endsWith('{') || line.endsWith('[') ? "  " : ""));
        ensureCursorVisible();
    } else {
        const std::pair before(document()->characterCount(), cursorLine());
        QPlainTextEdit::keyPressEvent(event);
        if (before.first == document()->characterCount() && before.second != cursorLine()) emit cursorPlaced();
    }
}

void JsonEdit::mousePressEvent(QMouseEvent* event) {
    QPlainTextEdit::mousePressEvent(event);
    emit cursorPlaced();
}

void JsonEdit::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    emit focusLost();
}

} // namespace cuestack
