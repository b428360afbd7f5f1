#include "ui/theme/theme.h"

#include "ui/theme/editor_style.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgRenderer>

namespace cuestack {
namespace {

Theme activeTheme = Theme::Dark;

struct Swatch {
    const char* name;
    QColor ThemeColors::*member;
    QRgb dark;
    QRgb light;
};

constexpr std::array<Swatch, 16> swatches{{
    {"window", &ThemeColors::window, 0x23262b, 0xfafbfc},
    {"raised", &ThemeColors::raised, 0x2b2f35, 0xeceef1},
    {"field", &ThemeColors::field, 0x1b1d21, 0xffffff},
    {"stripe", &ThemeColors::stripe, 0x272a30, 0xf3f5f7},
    {"hover", &ThemeColors::hover, 0x363b43, 0xdfe3e8},
    {"border", &ThemeColors::border, 0x15171a, 0xcdd2d9},
    {"outline", &ThemeColors::outline, 0x3d434c, 0xc5cbd3},
    {"text", &ThemeColors::text, 0xe2e5e9, 0x1d2127},
    {"dimText", &ThemeColors::dimText, 0x98a1ad, 0x59626e},
    {"faintText", &ThemeColors::faintText, 0x69717c, 0x959da8},
    {"accent", &ThemeColors::accent, 0x4fb3dc, 0x0f74a3},
    {"onAccent", &ThemeColors::onAccent, 0x0e1a20, 0xffffff},
    {"selection", &ThemeColors::selection, 0x2c4654, 0xcfe6f3},
    {"good", &ThemeColors::good, 0x5cc48a, 0x1c7f4a},
    {"warning", &ThemeColors::warning, 0xe3b04b, 0x946200},
    {"error", &ThemeColors::error, 0xf0766b, 0xc0352b},
}};

ThemeColors colorsOf(Theme theme) {
    ThemeColors all;
    for (const Swatch& swatch : swatches)
        all.*swatch.member = QColor(theme == Theme::Dark ? swatch.dark : swatch.light);
    return all;
}

QByteArray resource(const QString& path) {
    QFile file(":/" + path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QPalette paletteOf(const ThemeColors& c) {
    QPalette palette(c.text, c.raised, c.hover, c.border, c.outline, c.text, c.text, c.window, c.window);
    palette.setColor(QPalette::AlternateBase, c.stripe);
    palette.setColor(QPalette::Highlight, c.selection);
    palette.setColor(QPalette::HighlightedText, c.text);
    palette.setColor(QPalette::PlaceholderText, c.dimText);
    palette.setColor(QPalette::Link, c.accent);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, c.faintText);
    return palette;
}

class ThemedIconEngine final : public QIconEngine {
public:
    ThemedIconEngine(QString name, QColor ThemeColors::*color) : name_(std::move(name)), color_(color) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor& color = mode == QIcon::Disabled ? colors().faintText : colors().*color_;
        QSvgRenderer svg(resource("icons/" + name_ + ".svg").replace("currentColor", color.name().toLatin1()));
        svg.setAspectRatioMode(Qt::KeepAspectRatio);
        svg.render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

    QIconEngine* clone() const override { return new ThemedIconEngine(name_, color_); }

private:
    QString name_;
    QColor ThemeColors::*color_;
};

} // namespace

const ThemeColors& colors() {
    static const ThemeColors dark = colorsOf(Theme::Dark);
    static const ThemeColors light = colorsOf(Theme::Light);
    return activeTheme == Theme::Dark ? dark : light;
}

Theme currentTheme() {
    return activeTheme;
}

void applyTheme(Theme theme) {
    activeTheme = theme;
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle(new EditorStyle);
        // Its digits are all one width, so columns of numbers line up.
        QFont font = QApplication::font();
        font.setFamilies({"Open Sans", font.family()});
        QApplication::setFont(font);
    }
    QApplication::setPalette(paletteOf(colors()));
    QString sheet = resource("theme.qss");
    for (const Swatch& swatch : swatches)
        sheet.replace(QRegularExpression(QString("@%1\\b").arg(swatch.name)), (colors().*swatch.member).name());
    qApp->setStyleSheet(sheet);
}

QIcon themedIcon(const QString& name, QColor ThemeColors::*color) {
    return QIcon(new ThemedIconEngine(name, color));
}

} // namespace cuestack
