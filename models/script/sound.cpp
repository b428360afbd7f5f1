#include "models/script/sound.h"

#include "engine/catalog/queries/inheritance.h"
#include "engine/catalog/queries/name_index.h"
#include "engine/catalog/queries/parameter_values.h"
#include "engine/catalog/unknown_name.h"
#include "engine/media/feed.h"
#include "models/base/qt_text.h"

#include <QJSEngine>
#include <QMetaMethod>

namespace cuestack {
namespace {

Json recordOf(std::initializer_list<std::pair<const char*, Json>> members) {
    Json object = Json::object();
    for (const auto& [key, value] : members) object.add(key, value);
    return object;
}

Json countOf(auto number) {
    return Json::ofNumber(static_cast<double>(number));
}

/// A slip in a name must not read as "idle" or "off".
template <class T>
T known(const std::optional<T>& found, const char* kind, const QString& name, const auto& records) {
    if (!found) throw std::runtime_error(noSuch(kind, name.toStdString(), records));
    return *found;
}

Json nameOfScore(const Catalog& catalog, std::optional<ScoreId> id) {
    const Score* score = id ? catalog.scores.find(*id) : nullptr;
    return score ? Json::ofString(score->name) : Json();
}

} // namespace

Sound::Sound(QJSEngine& js, SoundHost& host, std::uint64_t seed)
    : js_(js), host_(host), parse_(js.evaluate("JSON.parse")), random_(seed, "script"),
      clock_(js, host, [this](const std::vector<Decision>& decisions) { note(decisions); }),
      commands_(js, host, clock_) {
    QJSEngine::setObjectOwnership(this, QJSEngine::CppOwnership);
    const QJSValue self = js.newQObject(this);
    commands_.addTo(self);
    js.globalObject().setProperty("Sound", self);
}

QJSValue Sound::guarded(const std::function<QJSValue()>& body) {
    try {
        return body();
    } catch (const std::runtime_error& error) {
        js_.throwError(QString::fromUtf8(error.what()));
        return {};
    }
}

QJSValue Sound::fromJsonText(const std::string& text) const {
    return parse_.call({toQt(text)});
}

void Sound::note(const std::vector<Decision>& decisions) {
    constexpr std::size_t mostLogLines = 10'000;
    log_.insert(log_.end(), decisions.begin(), decisions.end());
    while (log_.size() > mostLogLines) log_.pop_front();
    if (!isSignalConnected(QMetaMethod::fromSignal(&Sound::decided))) return;
    for (const Decision& decision : decisions) emit decided(fromJsonText(toJsonLine(decision)));
}

void Sound::wait(const QJSValue& ms) {
    guarded([&] {
        clock_.wait(ms);
        return QJSValue();
    });
}

void Sound::waitFor(const QJSValue& play) {
    guarded([&] {
        clock_.waitFor([&] { return isDone(play); });
        return QJSValue();
    });
}

int Sound::after(const QJSValue& ms, const QJSValue& callback) {
    return guarded([&] { return clock_.after(ms, callback); }).toInt();
}

bool Sound::preloadWith(const std::function<std::string(Controller&, const Catalog&)>& load) {
    std::string warning;
    host_.withEngine([&](Controller& engine, const Catalog& catalog) { warning = load(engine, catalog); });
    if (!warning.empty()) host_.warn(warning);
    return warning.empty();
}

bool Sound::preload(const QString& name) {
    return preloadWith([cue = name.toStdString()](Controller& engine, const Catalog&) {
        if (engine.preloadName(cue)) return std::string();
        engine.logUnknownCue(cue);
        return "Sound.preload: " + noSuchCue(engine, cue);
    });
}

bool Sound::preloadBank(const QString& bank) {
    return preloadWith([name = bank.toStdString()](Controller& engine, const Catalog& catalog) {
        return engine.preloadBank(name) ? std::string() : "Sound.preloadBank: " + noSuch("bank", name, catalog.banks);
    });
}

QJSValue Sound::query(const std::function<Json(Controller&, const Catalog&)>& ask) {
    return guarded([&] {
        Json answer;
        host_.withEngine([&](Controller& engine, const Catalog& catalog) { answer = ask(engine, catalog); });
        return fromJsonText(writeJsonLine(answer));
    });
}

bool Sound::isDone(const QJSValue& play) {
    bool isOver = true;
    guarded([&] {
        const std::uint64_t number = playNumberOf(play);
        host_.withEngine([&](Controller& engine, const Catalog&) { isOver = engine.isDone(engine.handleOf(number)); });
        return QJSValue();
    });
    return isOver;
}

QJSValue Sound::feed(const QJSValue& play, const QJSValue& samples) {
    return query([&](Controller& engine, const Catalog&) {
        Feed* feed = engine.feedOf(engine.handleOf(playNumberOf(play)));
        if (!feed) throw std::runtime_error("the play is over, or is not a feed");
        if (!samples.isObject() || !samples.property("length").isNumber())
            throw std::runtime_error("the samples must be an array of numbers");
        // No more is read than there is room for, however long the array says it is.
        std::vector<float> floats(
            std::min<std::size_t>(samples.property("length").toUInt(), feed->bytes() / sizeof(float)));
        for (quint32 index = 0; index < floats.size(); ++index)
            floats[index] = static_cast<float>(samples.property(index).toNumber());
        return countOf(feed->write(floats));
    });
}

QJSValue Sound::timeOf(const QJSValue& play) {
    return query([&](Controller& engine, const Catalog&) {
        const std::optional<PlayTime> time = engine.timeOf(engine.handleOf(playNumberOf(play)));
        if (!time) return Json();
        return recordOf({{"position_ms", Json::ofNumber(time->positionMs)},
                         {"length_ms", time->lengthMs ? Json::ofNumber(*time->lengthMs) : Json()}});
    });
}

QJSValue Sound::playsIn(const QString& stack) {
    return query([&](Controller& engine, const Catalog& catalog) {
        constexpr std::array states{"waiting", "sounding", "virtual"};
        known(catalog.find<Stack>(stack.toStdString()), "stack", stack, catalog.stacks);
        Json plays = Json::array();
        for (const OpenPlay& open : engine.playsIn(stack.toStdString()))
            plays.items.push_back(recordOf({{"play", countOf(open.play.number)},
                                            {"cue", Json::ofString(open.cue)},
                                            {"state", Json::ofString(states.at(static_cast<std::size_t>(open.state)))},
                                            {"paused", Json::ofBool(open.isPaused)}}));
        return plays;
    });
}

QJSValue Sound::cuesNamed(const QString& name) {
    return query([&](Controller&, const Catalog& catalog) {
        const NameIndex names(catalog);
        Json cues = Json::array();
        for (const BankId bank : banksOpenFirst(catalog)) {
            const std::optional<CueId> id = names.find(name.toStdString(), std::array{bank});
            if (!id) continue;
            const Cue cue = Inheritance(catalog).resolved(catalog.cues[*id]);
            cues.items.push_back(recordOf({{"cue", Json::ofString(cue.name)},
                                           {"bank", Json::ofString(catalog.banks[bank].name)},
                                           {"stack", cue.stack ? Json::ofString(*cue.stack) : Json()}}));
        }
        return cues;
    });
}

QJSValue Sound::bus(const QString& name) {
    return query([&](Controller& engine, const Catalog& catalog) {
        const SetBus settings = known(engine.bus(name.toStdString()), "bus", name, catalog.buses);
        return recordOf({{"gain_db", Json::ofNumber(*settings.gainDb)}, {"mute", Json::ofBool(*settings.mute)}});
    });
}

QJSValue Sound::peakOf(const QString& bus) {
    return query([&](Controller&, const Catalog& catalog) {
        const StereoFrame peak =
            host_.peaks().take(known(catalog.find<Bus>(bus.toStdString()), "bus", bus, catalog.buses));
        return recordOf({{"left", Json::ofNumber(peak.left)}, {"right", Json::ofNumber(peak.right)}});
    });
}

QJSValue Sound::parameter(const QString& name) {
    return query([&](Controller& engine, const Catalog& catalog) {
        const double value = known(engine.parameter(name.toStdString()), "parameter", name, catalog.parameters);
        const Parameter& record =
            catalog
                .parameters[known(catalog.find<Parameter>(name.toStdString()), "parameter", name, catalog.parameters)];
        return record.labels.empty() ? Json::ofNumber(value) : Json::ofString(labelAt(record, value));
    });
}

bool Sound::isSnapshotOn(const QString& name) {
    return query([&](Controller& engine, const Catalog& catalog) {
               known(catalog.find<Snapshot>(name.toStdString()), "snapshot", name, catalog.snapshots);
               return Json::ofBool(engine.isSnapshotOn(name.toStdString()));
           })
        .toBool();
}

QJSValue Sound::music() {
    return query([](Controller& engine, const Catalog& catalog) {
        const EngineStatus::Music& now = engine.status().music;
        return recordOf({{"score", nameOfScore(catalog, now.score)},
                         {"step", now.score ? countOf(now.step + 1) : Json()},
                         {"play", now.score ? countOf(now.play) : Json()},
                         {"beat", now.beat ? Json::ofNumber(*now.beat) : Json()},
                         {"next_step", now.nextStep ? countOf(*now.nextStep + 1) : Json()},
                         {"waiting_score", nameOfScore(catalog, now.wanted)},
                         {"waits_for", now.waitsFor == Reason::None ? Json() : Json::ofString(nameOf(now.waitsFor))}});
    });
}

QJSValue Sound::capabilities() {
    return query([](Controller& engine, const Catalog&) {
        const Capabilities has = engine.capabilities();
        return recordOf({{"messages", Json::ofBool(has.messages)},
                         {"events", Json::ofBool(has.events)},
                         {"notes", Json::ofBool(has.notes)},
                         {"speech", Json::ofBool(has.speech)},
                         {"scores", Json::ofBool(has.scores)}});
    });
}

QJSValue Sound::status() {
    return query([](Controller& engine, const Catalog&) {
        const EngineStatus& now = engine.status();
        return recordOf({{"frame", countOf(now.frame)},
                         {"voices", countOf(now.voices.size())},
                         {"plays", countOf(now.plays)},
                         {"virtual", countOf(now.virtualPlays)},
                         {"paused", countOf(now.pausedPlays)},
                         {"emitters", countOf(now.emitters)}});
    });
}

QJSValue Sound::log() {
    std::string lines;
    for (const Decision& decision : std::exchange(log_, {}))
        (lines += lines.empty() ? "" : ",") += toJsonLine(decision);
    return fromJsonText('[' + lines + ']');
}

} // namespace cuestack
