#include "ui/theme/editor_style.h"

#include "ui/theme/theme.h"

#include <QPainter>
#include <QStyleOption>

namespace cuestack {
namespace {

void paintCheckBox(QPainter& painter, const QStyleOption& option) {
    const bool isOn = option.state.testFlag(QStyle::State_On);
    const bool isMixed = option.state.testFlag(QStyle::State_NoChange);
    const QColor fill = option.state.testFlag(QStyle::State_Enabled) ? colors().accent : colors().faintText;
    QRect box(0, 0, 14, 14);
    box.moveCenter(option.rect.center());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(isOn ? fill : colors().faintText);
    painter.setBrush(isOn ? fill : colors().field);
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
    if (isOn) themedIcon("check", &ThemeColors::onAccent).paint(&painter, box);
    if (isMixed) themedIcon("remove").paint(&painter, box);
    painter.restore();
}

void paintRadioButton(QPainter& painter, const QStyleOption& option) {
    const bool isOn = option.state.testFlag(QStyle::State_On);
    const QPointF centre = QRectF(option.rect).center();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(isOn ? colors().accent : colors().faintText);
    painter.setBrush(isOn ? colors().accent : colors().field);
    painter.drawEllipse(centre, 6.5, 6.5);
    painter.setBrush(colors().onAccent);
    if (isOn) painter.drawEllipse(centre, 3.0, 3.0);
    painter.restore();
}

} // namespace

void paintFieldBox(QPainter& painter, const QRect& rect, bool hasFocus) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus ? colors().accent : colors().outline);
    painter.setBrush(colors().field);
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.restore();
}

void EditorStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                                const QWidget* widget) const {
    if (element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck)
        paintCheckBox(*painter, *option);
    else if (element == PE_IndicatorRadioButton)
        paintRadioButton(*painter, *option);
    else if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
             header && element == PE_IndicatorHeaderArrow)
        themedIcon(header->sortIndicator == QStyleOptionHeader::SortDown ? "up" : "down", &ThemeColors::accent)
            .paint(painter, option->rect);
    else
        QProxyStyle::drawPrimitive(element, option, painter, widget);
}

// A docked panel is named by its tab or its heading, so its bar is only a grip.
void EditorStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    if (element != CE_DockWidgetTitle || !widget || widget->isWindow())
        return QProxyStyle::drawControl(element, option, painter, widget);
    const QPoint centre = option->rect.center();
    for (int x = -15; x <= 13; x += 4)
        for (const int y : {-2, 2}) painter->fillRect(centre.x() + x, centre.y() + y, 2, 2, colors().faintText);
}

void EditorStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                     const QWidget* widget) const {
    if (control != CC_ComboBox) {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        return;
    }
    paintFieldBox(*painter, option->rect, option->state.testFlag(State_HasFocus));
    QRect arrow(0, 0, 12, 12);
    arrow.moveCenter(subControlRect(control, option, SC_ComboBoxArrow, widget).center());
    themedIcon("down", &ThemeColors::dimText).paint(painter, arrow);
}

// The sort arrow stands on the side that the heading leaves free.
QRect EditorStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
    if (!header || element != SE_HeaderArrow) return QProxyStyle::subElementRect(element, option, widget);
    const Qt::Alignment side = header->textAlignment.testFlag(Qt::AlignRight) ? Qt::AlignLeft : Qt::AlignRight;
    return alignedRect(option->direction, side | Qt::AlignVCenter, {10, 10}, option->rect.adjusted(2, 0, -2, 0));
}

int EditorStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                           QStyleHintReturn* result) const {
    switch (hint) {
    case SH_ComboBox_AllowWheelScrolling: // Scrolling past a field never changes it.
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText: return 0;
    default: return QProxyStyle::styleHint(hint, option, widget, result);
    }
}

} // namespace cuestack
