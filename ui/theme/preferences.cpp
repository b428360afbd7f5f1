#include "ui/theme/preferences.h"

#include "models/base/qt_text.h"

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
    const int bufferMs = settings.value("output/buffer_ms").toInt();
    const bool isInRange = bufferMs >= OutputChoice::shortestBufferMs && bufferMs <= OutputChoice::longestBufferMs;
    return {.device = settings.value("output/device").toString().toStdString(),
            .silent = settings.value("output/silent").toBool(),
            .backend = settings.value("output/backend").toString().toStdString(),
            .bufferMs = isInRange ? bufferMs : OutputChoice::defaultBufferMs};
}

void preferOutput(const OutputChoice& choice) {
    QSettings settings;
    settings.setValue("output/device", toQt(choice.device));
    settings.setValue("output/silent", choice.silent);
    settings.setValue("output/backend", toQt(choice.backend));
    settings.setValue("output/buffer_ms", choice.bufferMs);
}

} // namespace cuestack
