#include "models/import/synthesis/fluid_synth.h"

#include "engine/base/frames.h"
#include "engine/base/text.h"
#include "models/base/qt_text.h"

#include <QFileInfo>

namespace cuestack {

void refuseFont(const std::filesystem::path& soundFont, const QString& why) {
    throw std::runtime_error(QObject::tr("%1 %2.").arg(pathToQt(soundFont.filename()), why).toStdString());
}

FluidSynth::FluidSynth() {
    for (const int level : {FLUID_ERR, FLUID_WARN}) fluid_set_log_function(level, nullptr, nullptr);
    settings_.reset(new_fluid_settings());
    fluid_settings_setnum(settings_.get(), "synth.sample-rate", outputRateHz);
    fluid_settings_setint(settings_.get(), "synth.reverb.active", 0);
    fluid_settings_setint(settings_.get(), "synth.chorus.active", 0);
    // A large SoundFont then costs only the programs that are played.
    fluid_settings_setint(settings_.get(), "synth.dynamic-sample-loading", 1);
    synth_.reset(new_fluid_synth(settings_.get()));
}

int FluidSynth::load(const std::filesystem::path& soundFont) {
    const std::string path = pathToUtf8(soundFont);
    if (!QFileInfo(pathToQt(soundFont)).isFile()) refuseFont(soundFont, QObject::tr("is missing"));
    if (fluid_is_soundfont(path.c_str()) == 0) refuseFont(soundFont, QObject::tr("is not a SoundFont"));
    const int font = fluid_synth_sfload(synth_.get(), path.c_str(), 1);
    if (font == FLUID_FAILED) refuseFont(soundFont, QObject::tr("is damaged or cut short"));
    return font;
}

} // namespace cuestack
