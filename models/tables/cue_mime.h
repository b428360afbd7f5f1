#pragma once

#include "engine/catalog/catalog.h"

#include <QMimeData>

namespace cuestack {

/// Cues being dragged. The data never leaves this process, since ids mean nothing elsewhere.
class CueMimeData : public QMimeData {
    Q_OBJECT

public:
    static constexpr const char* type = "application/x-cuestack-cues";

    explicit CueMimeData(std::vector<CueId> cues) : cues_(std::move(cues)) { setData(type, {}); }

    /// The dragged cues that still exist; none when something else is dragged.
    static std::vector<CueId> cuesIn(const QMimeData* data, const Catalog& catalog);

private:
    std::vector<CueId> cues_;
};

/// The files and folders being dragged.
std::vector<std::filesystem::path> localPathsIn(const QMimeData* data);

} // namespace cuestack
