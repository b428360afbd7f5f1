#include "models/audio/measuring/level.h"

#include "engine/catalog/records.h"

#include <QObject>

namespace cuestack {

Level Level::withGain(double gainDb) const {
    const double addedDb = gainDb > silenceDb ? std::min(gainDb, maxGainDb) : -HUGE_VAL;
    return {{loudness.lufs + addedDb, loudness.isShort}, truePeakDb + addedDb};
}

void LevelMean::add(const Level& take) {
    truePeakDb_ = std::max(truePeakDb_.value_or(-HUGE_VAL), take.truePeakDb);
    if (!take.hasLoudness()) return;
    power_ += std::pow(10, take.loudness.lufs / 10);
    ++heard_;
    isShort_ = isShort_ || take.loudness.isShort;
}

std::optional<Level> LevelMean::level() const {
    if (!truePeakDb_) return std::nullopt;
    return Level{{heard_ > 0 ? 10 * std::log10(power_ / heard_) : -HUGE_VAL, isShort_}, *truePeakDb_};
}

double middleLufs(std::vector<double> lufs) {
    const auto middle = lufs.begin() + (std::ssize(lufs) - 1) / 2;
    std::ranges::nth_element(lufs, middle);
    return *middle;
}

QString loudnessText(const Level& level) {
    if (!level.hasLoudness()) return level.truePeakDb < silentPeakDb ? QObject::tr("silent") : QObject::tr("none");
    const QString number = signedTenths(level.loudness.lufs);
    return level.loudness.isShort ? "\u2248 " + number : number;
}

QString truePeakText(const Level& level) {
    return std::isfinite(level.truePeakDb) ? signedTenths(level.truePeakDb) : QString();
}

QString signedTenths(double decibels) {
    const qint64 tenths = qRound64(decibels * 10);
    return (tenths > 0 ? "+" : "") + QString::number(static_cast<double>(tenths) / 10, 'f', 1);
}

} // namespace cuestack
