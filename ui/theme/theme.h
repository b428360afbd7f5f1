#pragma once

#include <QColor>
#include <QIcon>

namespace cuestack {

enum class Theme { Dark, Light };

struct ThemeColors {
    QColor window; ///< Panels.
    QColor raised; ///< Bars, buttons and cards.
    QColor field;  ///< Sunken areas: fields, the waveform.
    QColor stripe; ///< Every other row.
    QColor hover;
    QColor border;  ///< Between panels.
    QColor outline; ///< Around controls.
    QColor text;
    QColor dimText;
    QColor faintText; ///< Disabled.
    QColor accent;
    QColor onAccent;
    QColor selection;
    QColor good;
    QColor warning;
    QColor error;
};

inline constexpr int rowHeight = 24;

/// Read these when painting: a change of theme repaints every widget, and sends each a `QEvent::PaletteChange`.
const ThemeColors& colors();
Theme currentTheme();
void applyTheme(Theme theme);

/// resources/icons/NAME.svg, in a colour that follows the theme, sharp at any scale.
QIcon themedIcon(const QString& name, QColor ThemeColors::*color = &ThemeColors::text);

} // namespace cuestack
