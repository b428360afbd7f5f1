#pragma once

#include "models/workspace/shown_parts.h"

namespace cuestack {

/// The way into parts and back. It goes on through parts that name other cues.
class PartTrail : public QObject {
    Q_OBJECT

public:
    struct Stop {
        CuePart place;
        QString title;
        std::size_t cuesBefore = 0;
    };

    explicit PartTrail(ShownParts& shown);

    /// From the outermost cue to what is open.
    std::vector<Stop> stops() const;
    void enter(const ShownParts::Row& row);
    /// To one of `stops`, where it selects the part that was left.
    void goBackTo(std::size_t stop);
    void goBack();

    /// A drag from the table selects the dragged cues. This opens the holder that was shown before, if there is one.
    void returnFrom(const std::vector<CueId>& dragged);

signals:
    /// It has gone into a part, or back.
    void moved();

private:
    void follow();
    void open(const CuePart& place);

    ShownParts& shown_;
    Workspace& workspace_;
    std::vector<CuePart> namers_; ///< The holders whose parts led from cue to cue.
    std::vector<CuePart> recent_; ///< Holders that showed rows, the latest first and one for a cue.
    std::optional<CueId> cue_;
    bool isMoving_ = false;
};

} // namespace cuestack
