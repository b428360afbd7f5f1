#pragma once

#include "models/base/byte_view.h"

#include <QString>

#include <optional>
#include <vector>

namespace cuestack {

/// The most that the game takes for a pattern, and for a file with its folder.
inline constexpr qsizetype longestNetHackFieldBytes = 255;

/// `SOUND=MESG [type] "pattern" "file" volume [index]`
struct SoundRule {
    QString type;
    QString pattern;
    QString file;
    int volumePercent = 100;
    std::optional<int> index;
    QString folder; ///< The `SOUNDDIR` in force, if any.
    int line = 0;
};

struct NetHackConfig {
    std::vector<SoundRule> rules;
    std::vector<Remark> remarks; ///< Among them, each line that the game would reject.
};

/// Within what a gain can be.
double gainDbOfVolume(int volumePercent);
int volumePercentOf(double gainDb);

bool hasSoundLines(const QString& text);
/// Throws `FormatError` if a line about sound could not be decoded.
NetHackConfig readNetHackConfig(const QString& text);
/// Without a line break.
QString soundLine(const SoundRule& rule);

} // namespace cuestack
