#pragma once

#include <QProxyStyle>

namespace cuestack {

/// Fusion, with the flat check boxes and drop-downs that a style sheet could only get from image files.
class EditorStyle : public QProxyStyle {
public:
    EditorStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override;
    QRect subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override;
};

/// The sunken, rounded box behind a field.
void paintFieldBox(QPainter& painter, const QRect& rect, bool hasFocus);

} // namespace cuestack
