#include "ui/widgets/controls.h"

#include "ui/theme/theme.h"

#include <QAbstractItemView>
#include <QEvent>
#include <QMessageBox>
#include <QPainter>
#include <QPushButton>
#include <QStyle>

namespace cuestack {
namespace {

class EmptyAdvice final : public QWidget {
public:
    EmptyAdvice(QAbstractItemView* view, std::function<QString()> advice)
        : QWidget(view->viewport()), view_(view), advice_(std::move(advice)) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        view->viewport()->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*viewport*/, QEvent* event) override {
        // Scrolling a view moves its viewport's children too.
        if (event->type() == QEvent::Resize || event->type() == QEvent::Paint) setGeometry(parentWidget()->rect());
        return false;
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        if (!view_->model() || view_->model()->rowCount() > 0) return;
        QPainter painter(this);
        painter.setPen(colors().dimText);
        painter.drawText(rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, advice_());
    }

private:
    QAbstractItemView* view_;
    std::function<QString()> advice_;
};

/// `QMessageBox` guesses whether its informative text is markup, whatever its format is set to.
void setPlainTexts(QMessageBox& box, const QString& headline, const QString& detail) {
    box.setWindowTitle("Cuestack");
    box.setText(headline);
    box.setInformativeText(detail);
    box.setTextFormat(Qt::PlainText);
    for (QLabel* label : box.findChildren<QLabel*>()) label->setTextFormat(Qt::PlainText);
}

} // namespace

QString plainToolTip(const QString& text) {
    if (text.isEmpty()) return {};
    constexpr int longestUnwrapped = 80;
    return QString("<p style='white-space:%1'>%2</p>")
        .arg(text.size() > longestUnwrapped ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

QString withoutMnemonic(QString text) {
    return text.replace('&', "&&");
}

void describeControl(QWidget* control, const QString& name, const QString& help) {
    control->setAccessibleName(name);
    control->setToolTip(plainToolTip(help));
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    if (role) label->setProperty("role", role);
    return label;
}

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role") == QVariant(role)) return;
    widget->setProperty("role", role);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

QToolButton* makeTextButton(const QString& text, const QString& help, const std::function<void()>& onClick) {
    auto* button = new QToolButton;
    button->setText(withoutMnemonic(text));
    button->setFocusPolicy(Qt::TabFocus);
    describeControl(button, text, help);
    if (onClick) QObject::connect(button, &QToolButton::clicked, button, onClick);
    return button;
}

QToolButton* makeIconButton(const QString& icon, const QString& name, const std::function<void()>& onClick) {
    QToolButton* button = makeTextButton(name, name, onClick);
    button->setIcon(themedIcon(icon));
    button->setAutoRaise(true);
    return button;
}

void showWhenEmpty(QAbstractItemView* view, std::function<QString()> advice) {
    (new EmptyAdvice(view, std::move(advice)))->show();
}

int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers) {
    QMessageBox box(parent);
    setPlainTexts(box, question, detail);
    QList<QAbstractButton*> buttons;
    for (const QString& answer : answers) {
        QPushButton* button = box.addButton(withoutMnemonic(answer),
                                            buttons.isEmpty() ? QMessageBox::AcceptRole : QMessageBox::DestructiveRole);
        if (buttons.isEmpty()) box.setDefaultButton(button);
        buttons.append(button);
    }
    box.setEscapeButton(box.addButton(QMessageBox::Cancel));
    box.exec();
    return static_cast<int>(buttons.indexOf(box.clickedButton()));
}

void tell(QWidget* parent, const QString& headline, const QStringList& lines) {
    constexpr int mostShown = 6;
    QMessageBox box(parent);
    QString detail = lines.mid(0, mostShown).join("\n\n");
    if (lines.size() > mostShown) {
        detail += QObject::tr("\n\nAnd %1 more.").arg(lines.size() - mostShown);
        box.setDetailedText(lines.join('\n'));
    }
    setPlainTexts(box, headline, detail);
    box.setStandardButtons(QMessageBox::Ok);
    box.exec();
}

} // namespace cuestack
