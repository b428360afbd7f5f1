#include "ui/console/console_panel.h"

#include "models/base/qt_text.h"
#include "ui/console/project_scripts.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QFontDatabase>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>

namespace cuestack {

ConsolePanel::ConsolePanel(Workspace& workspace)
    : workspace_(workspace), console_(new ScriptConsole(workspace.document, workspace.audition, this)),
      output_(new QPlainTextEdit), input_(new QPlainTextEdit),
      run_(makeTextButton(tr("Run"), tr("Runs what is typed (Return), or stops the script that runs (Esc)"),
                          [this] { buttonStops() ? console_->stop() : runTyped(); })) {
    constexpr int mostOutputLines = 5000;
    input_->setObjectName("scriptInput");
    output_->setObjectName("scriptOutput");
    describeControl(input_, tr("Script"),
                    tr("Return runs it, and Shift+Return starts a new line. Up and Down recall earlier ones."));
    describeControl(output_, tr("Script output"), tr("What scripts print, return and throw"));
    input_->setPlaceholderText("Sound.play(\"click\"); Sound.wait(250); print(Sound.status())");
    output_->setPlaceholderText(tr("JavaScript, with the object Sound. What it prints appears here."));
    output_->setReadOnly(true);
    output_->setMaximumBlockCount(mostOutputLines);
    input_->setTabChangesFocus(true);
    input_->installEventFilter(this);
    setFocusProxy(input_);

    auto* buttons = new QVBoxLayout;
    buttons->addWidget(run_);
    buttons->addWidget(makeTextButton(tr("Run file…"), tr("Runs a script from a file"), [this] { chooseFile(); }));
    buttons->addWidget(
        makeTextButton(tr("Reset"), tr("Stops all sound, and forgets what scripts have set and printed"), [this] {
            workspace_.audition.reset();
            output_->clear();
        }));
    buttons->addStretch();
    auto* scripts = new ProjectScripts(workspace.document);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->setSpacing(6);
    auto* typing = new QVBoxLayout;
    typing->addWidget(scripts);
    typing->addWidget(input_, 1);
    for (QPlainTextEdit* text : {input_, output_}) {
        text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    }
    layout->addLayout(typing, 1);
    layout->addWidget(output_, 1);
    layout->addLayout(buttons);
    for (QToolButton* button : findChildren<QToolButton*>())
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    connect(console_, &ScriptConsole::printed, this, [this](const QString& line) { append(line); });
    connect(input_, &QPlainTextEdit::textChanged, this, &ConsolePanel::showButton);
    connect(scripts, &ProjectScripts::chosen, this, &ConsolePanel::runFile);
    connect(console_, &ScriptConsole::opened, this, &ConsolePanel::showOutcome);
    connect(console_, &ScriptConsole::finished, this, &ConsolePanel::showOutcome);
}

bool ConsolePanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress) return QWidget::eventFilter(watched, event);
    const auto& press = *static_cast<QKeyEvent*>(event);
    if (press.modifiers().testFlag(Qt::ShiftModifier)) return false;
    if (press.key() == Qt::Key_Up || press.key() == Qt::Key_Down) return recall(press.key() == Qt::Key_Up ? -1 : 1);
    if (press.key() != Qt::Key_Return && press.key() != Qt::Key_Enter) return false;
    runTyped();
    return true;
}

/// Only from the first or last line, and never over something newly typed.
bool ConsolePanel::recall(int step) {
    const bool isAtEdge = input_->textCursor().blockNumber() == (step < 0 ? 0 : input_->blockCount() - 1);
    if (!isAtEdge || input_->toPlainText() != history_.value(recalled_) || history_.isEmpty()) return false;
    recalled_ = std::clamp<qsizetype>(recalled_ + step, 0, history_.size());
    input_->setPlainText(history_.value(recalled_));
    input_->moveCursor(QTextCursor::End);
    return true;
}

void ConsolePanel::runTyped() {
    const QString source = input_->toPlainText();
    if (source.trimmed().isEmpty()) return;
    if (console_->takesScript()) {
        history_.removeAll(source);
        history_ += source;
        recalled_ = history_.size();
        input_->clear();
    }
    run({source}, source);
}

void ConsolePanel::chooseFile() {
    const QString file = QFileDialog::getOpenFileName(this, tr("Run a script"), pathToQt(workspace_.document.folder()),
                                                      tr("JavaScript (*.js);;All files (*)"));
    if (!file.isEmpty()) runFile(file);
}

void ConsolePanel::runFile(const QString& file) {
    try {
        run(readScript(pathFromQt(file)), QFileInfo(file).fileName());
    } catch (const std::runtime_error& error) {
        append(tr("Cannot read %1: %2").arg(file, QString::fromUtf8(error.what())), Ink::Error);
    }
}

void ConsolePanel::run(const Script& script, const QString& echo) {
    if (!console_->takesScript()) {
        emit workspace_.document.refused(tr("A script is still running. Stop it first."));
        return;
    }
    append("> " + echo, Ink::Dim);
    console_->run(script);
    showButton();
}

/// While only timers are left, it runs what has been typed.
bool ConsolePanel::buttonStops() const {
    return console_->isRunning() && (!console_->takesScript() || input_->document()->isEmpty());
}

void ConsolePanel::showButton() {
    run_->setText(buttonStops() ? tr("Stop") : tr("Run"));
}

void ConsolePanel::showOutcome(const ScriptOutcome& outcome) {
    showButton();
    if (outcome.wasStopped) append(tr("Stopped."), Ink::Warning);
    if (!outcome.value.isEmpty()) append(outcome.value);
    if (!outcome.error) return;
    const QString where = outcome.error->line > 0 ? tr("Error on line %1").arg(outcome.error->line) : tr("Error");
    append(where + ": " + toQt(outcome.error->message), Ink::Error);
}

QTextCharFormat ConsolePanel::formatOf(Ink ink) {
    const std::array inks{colors().text, colors().dimText, colors().warning, colors().error};
    QTextCharFormat format;
    format.setForeground(inks[static_cast<std::size_t>(ink)]);
    format.setProperty(QTextFormat::UserProperty, static_cast<int>(ink));
    return format;
}

void ConsolePanel::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() != QEvent::PaletteChange) return;
    for (QTextBlock block = output_->document()->begin(); block.isValid(); block = block.next()) {
        QTextCursor line(block);
        line.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        line.setCharFormat(formatOf(static_cast<Ink>(line.charFormat().intProperty(QTextFormat::UserProperty))));
    }
}

void ConsolePanel::append(const QString& text, Ink ink) {
    constexpr qsizetype mostCharacters = 10'000;
    QTextCursor end(output_->document());
    end.movePosition(QTextCursor::End);
    if (!output_->document()->isEmpty()) end.insertBlock();
    end.insertText(text.size() > mostCharacters ? text.left(mostCharacters) + u'…' : text, formatOf(ink));
    output_->verticalScrollBar()->setValue(output_->verticalScrollBar()->maximum());
}

} // namespace cuestack
