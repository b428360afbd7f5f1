#pragma once

#include "models/audition/audition.h"
#include "models/problems/problem_monitor.h"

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
        std::vector<std::optional<CueId>> played; ///< What its name found when last stated, then the layers of that.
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

    /// Why the sound's own cue is not being heard.
    std::optional<Silence> silenceOf(const Sound& sound) const;

    bool isOn() const { return isOn_; }
    void setOn(bool isOn);

signals:
    void changed();

private:
    Sound* findToChange(int number);
    void state(const Sound& sound, bool isOn);
    std::optional<double> repeatMsOf(const Sound& sound) const;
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
