#include "models/tables/cue_mime.h"

#include "models/base/qt_text.h"

#include <QUrl>

namespace cuestack {

std::vector<CueId> CueMimeData::cuesIn(const QMimeData* data, const Catalog& catalog) {
    const auto* dragged = qobject_cast<const CueMimeData*>(data);
    std::vector<CueId> cues = dragged ? dragged->cues_ : std::vector<CueId>();
    std::erase_if(cues, [&](CueId id) { return !catalog.cues.find(id); });
    return cues;
}

std::vector<std::filesystem::path> localPathsIn(const QMimeData* data) {
    std::vector<std::filesystem::path> paths;
    for (const QUrl& url : data->urls())
        if (url.isLocalFile()) paths.push_back(pathFromQt(url.toLocalFile()));
    return paths;
}

} // namespace cuestack
