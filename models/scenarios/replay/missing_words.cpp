#include "models/scenarios/replay/missing_words.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/scenarios/replay/decision_words.h"

#include <QFileInfo>

namespace cuestack {

std::string sentenceOnMissing(const Decision& decision, const std::filesystem::path& projectFolder) {
    const std::string sound = inQuotes(decision.file.empty() ? decision.cue : decision.file);
    if (decision.reason == Reason::Unreadable &&
        QFileInfo(pathToQt(storedPath(projectFolder / pathFromUtf8(decision.file)))).isFile())
        return sound + " cannot be played. The file is there, but is damaged or cannot be read.";
    if (decision.reason == Reason::NoCase) return sound + " has nothing to play: " + whyOf(decision).toStdString();
    const bool isThere = decision.reason == Reason::EmptyCut || decision.reason == Reason::NoClips;
    return sound + (isThere ? " cannot be played. " : " is missing. ") + explanationOf(decision);
}

} // namespace cuestack
