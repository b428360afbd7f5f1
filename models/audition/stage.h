#pragma once

#include "engine/catalog/queries/sound_tree.h"
#include "models/audition/audition.h"
#include "models/problems/problem_monitor.h"

#include <set>

namespace cuestack {

/// A listener and some sounds around it, for hearing space without the game. Each sound is an emitter that asks for its
/// cue by name. The stage is for listening, and is not saved.
class Stage : public QObject {
    Q_OBJECT

public:
    struct Sound {
        int number = 0;
        CueId cue{};
        Position position;
        std::map<ParameterId, double> values;     ///< Its own, instead of the global ones.
        Reason silence = Reason::None;            ///< Why its last play was not heard.
        std::vector<std::optional<CueId>> played; ///< What its name found when last stated, then its parts and layers.
        Cue settings;                             ///< Its cue's, with all that it inherits.
        std::optional<double> repeatMs;
        std::vector<std::pair<double, double>> scatterRadii; ///< The inner and the outer of each scatter in it.
        std::set<std::uint64_t> partPlays;                   ///< Those that have started and not closed.
    };

    /// A part of a sound that has a voice.
    struct HeardPart {
        QString name;
        std::optional<Position> shot; ///< Where a scatter has put it.
    };

    struct Silence {
        QString word;
        QString sentence;
    };

    Stage(const Document& document, Audition& audition, const ProblemMonitor& problems);

    const std::vector<Sound>& sounds() const { return sounds_; }
    /// Null when there is none.
    const Sound* find(int number) const;
    /// Switches the stage on, and returns the sound's number. Nothing when the stage is full.
    std::optional<int> add(CueId cue, Position position);
    void remove(int number);
    void move(int number, Position position);
    void setOwnValue(int number, ParameterId parameter, std::optional<double> value);

    Position listener() const { return listener_; }
    /// Clockwise from +y, so that at 0 its right is +x.
    double headingDegrees() const { return headingDegrees_; }
    void placeListener(Position position, double headingDegrees);
    /// Of the sound's cue, as its falloff sees it.
    double distanceOf(const Sound& sound) const;

    std::vector<HeardPart> partsOf(const Sound& sound) const;
    /// Why the sound's own cue is not being heard.
    std::optional<Silence> silenceOf(const Sound& sound) const;

    bool isOn() const { return isOn_; }
    void setOn(bool isOn);

signals:
    void changed();

private:
    Sound* findToChange(int number);
    void state(const Sound& sound, bool isOn);
    void resolve(Sound& sound, std::span<const BankId> banks) const;
    std::optional<double> repeatMsOf(const SoundNode& tree) const;
    void stateAll();
    void hear(const std::vector<Decision>& decisions);
    void dropRemoved();
    void findAgain();

    const Document& document_;
    Audition& audition_;
    const ProblemMonitor& problems_;
    std::vector<Sound> sounds_;
    Position listener_;
    double headingDegrees_ = 0;
    bool isOn_ = false;
    int lastNumber_ = 0;
    Catalog beforeReset_;
    std::filesystem::path fileBeforeReset_;
    std::vector<Sound> soundsBeforeReset_;
};

} // namespace cuestack
