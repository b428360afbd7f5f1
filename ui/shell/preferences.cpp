#include "ui/shell/preferences.h"

#include "models/qt_text.h"

#include <QSettings>

namespace cuestack {

Theme preferredTheme() {
    return QSettings().value("theme") == "light" ? Theme::Light : Theme::Dark;
}

void preferTheme(Theme theme) {
    QSettings().setValue("theme", theme == Theme::Light ? "light" : "dark");
}

OutputChoice preferredOutput() {
    const QSettings settings;
    return {settings.value("output/device").toString().toStdString(), settings.value("output/silent").toBool()};
}

void preferOutput(const OutputChoice& choice) {
    QSettings settings;
    settings.setValue("output/device", toQt(choice.device));
    settings.setValue("output/silent", choice.silent);
}

} // namespace cuestack
