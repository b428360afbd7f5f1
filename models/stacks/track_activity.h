#pragma once

#include "models/audition/audition.h"
#include "models/edits/stack_edits.h"

namespace cuestack {

/// What the engine last decided about each track, followed through edits that move the tracks.
class TrackActivity : public QObject {
    Q_OBJECT

public:
    struct Report {
        Event event = Event::Start;
        Reason reason = Reason::None;
    };

    TrackActivity(const Document& document, const Audition& audition);

    /// `Start` or `Wait` while a play of it is held. `End`, `Drop` or `Missing` stay until its stack is edited or
    /// stopped.
    std::optional<Report> reportOf(TrackRef track) const;
    /// Forgets how the stack's tracks ended.
    void forgetOutcomes(StackId stack);

signals:
    void changed();

private:
    struct Outcome {
        Report report;
        std::uint64_t firstPlay = 0; ///< Of the start that it belongs to, whose tracks are numbered in a row.
    };

    void forgetStartsUpTo(StackId stack, std::uint64_t play);
    void hear(const std::vector<Decision>& decisions);
    void follow(const Catalog& before);

    const Document& document_;
    std::map<std::uint64_t, TrackRef> trackOfPlay_;
    std::map<std::pair<TrackRef, std::uint64_t>, Report> held_;
    std::map<TrackRef, Outcome> outcomes_;
};

} // namespace cuestack
