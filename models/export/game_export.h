#pragma once

#include "models/export/export_plan.h"
#include "models/export/media_places.h"

#include <QStringList>

#include <functional>

namespace cuestack {

/// What the exports to other games' formats share.
class GameExport {
public:
    /// Sounds go below `root`, in this encoding.
    GameExport(const std::filesystem::path& projectFile, const QString& root, Encoding encoding)
        : places(root), projectFile_(std::filesystem::absolute(projectFile)), encoding_(encoding) {}

    /// Plans a file that sounds as this clip does, in the folder of `wantedPath`, and returns its path.
    QString addSound(const Clip& clip, const QString& wantedPath, bool needsMono = false);

    /// Says that the format cannot hold `what`, once for all who have it.
    void leaveOut(const std::string& what, const std::string& who);
    /// Says so of a cue that has parts, which none of these formats has.
    bool leavesOutWhole(const Cue& cue);
    /// Each of a cue's settings and lists that is in use, and not among the keys `carried`.
    void leaveOutSettings(const Cue& cue, const QStringList& carried);
    /// Stacks, buses and the like, of which these formats hold none.
    void leaveOutRecords(const Catalog& catalog);

    ExportPlan finish(Problems& problems);

    PlaceTree places;
    ExportPlan plan;

private:
    bool playsAsItIs(const std::filesystem::path& file) const;

    std::filesystem::path projectFile_;
    Encoding encoding_;
    std::map<QString, QString> placed_;
    std::map<std::string, std::vector<std::string>> leftOut_;
};

/// Applies the clip's start, end and gain. `onBlock` may throw, to give up. Throws `AudioFileError`.
void renderClip(const std::filesystem::path& source, const ExportPlan::Render& render,
                const std::filesystem::path& target, const std::function<void()>& onBlock);

} // namespace cuestack
