#include "ui/inspector/text_link.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QPainter>

namespace cuestack {

TextLink::TextLink(bool isAction) : isAction_(isAction) {
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(isAction ? QSizePolicy::Fixed : QSizePolicy::Ignored, QSizePolicy::Fixed);
}

// The button's own text would take an ampersand for a shortcut.
void TextLink::showText(const QString& text, const QString& help) {
    describeControl(this, text, help);
    updateGeometry();
    update();
}

QSize TextLink::sizeHint() const {
    return {fontMetrics().horizontalAdvance(accessibleName()) + 2, fontMetrics().height()};
}

void TextLink::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QFont marked = font();
    marked.setUnderline(isEnabled() && (underMouse() || hasFocus()));
    painter.setFont(marked);
    painter.setPen(isAction_ ? colors().accent : isEnabled() ? colors().dimText : colors().text);
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(accessibleName(), Qt::ElideMiddle, width()));
}

} // namespace cuestack
