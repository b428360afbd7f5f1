#include "engine/commands/command_table.h"

#include "engine/commands/key_forms.h"

#include <fmt/format.h>

namespace cuestack {
namespace forms {
namespace {

using Keys = std::vector<CommandKey>;

constexpr double maxFromMs = 24 * 60 * 60 * 1000.0;

Keys operator+(Keys keys, const Keys& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

CommandKey startingAt(Value starter, CommandKey key) {
    key.starter = std::move(starter);
    return key;
}

FieldInfo required(FieldInfo info) {
    info.saved = Saved::Required;
    return info;
}

/// A key that takes the type, unit and range of a record's setting.
template <class Record>
FieldInfo like(const char* setting, const char* help = "Replaces the one that it has.", const char* key = nullptr) {
    const FieldInfo& field = fieldOf<Record>(setting);
    return {key ? key : setting, field.label,      help, "",           field.type, field.unit, field.min,
            field.max,           field.unsetLabel, {},   field.choices};
}

template <class Record>
FieldInfo naming(const char* help, const char* key = kindOf<Record>.noun) {
    return {.key = key, .help = help, .type = FieldType::Reference, .target = &kindOf<Record>};
}

FieldInfo text(const char* key, const char* help) {
    return {.key = key, .help = help, .type = FieldType::Text};
}

FieldInfo flag(const char* key, const char* help) {
    return {.key = key, .help = help, .type = FieldType::Flag};
}

FieldInfo fade(const char* help) {
    return like<Cue>("fade_out_ms", help, "fade_ms");
}

FieldInfo from(const char* help) {
    return {.key = "from_ms", .label = "From", .help = help, .unit = Unit::Milliseconds, .max = maxFromMs};
}

CommandKey labelKey() {
    return {text("as", "A label, by which later steps name its plays."), {}, Label::read, Label::write};
}

template <class Part>
Keys placeKeys() {
    return {keyOf<&Part::position, Coordinates>(text("position", "Where it is.")),
            keyOf<&Part::distance>({.key = "distance", .help = "How far, in no direction.", .max = maxMagnitude}),
            keyOf<&Part::parameters, Parameters>(naming<Parameter>("Values for this play alone.", "parameters"))};
}

/// What any command that plays something takes.
Keys playKeys() {
    return Keys{keyOf<&Play::stack, Name>(naming<Stack>("Replaces the cue's.")),
                keyOf<&Play::async>(like<Stack>("async")),
                keyOf<&Play::priority>(like<Cue>("priority")),
                keyOf<&Play::loop>(like<Cue>("loop")),
                keyOf<&Play::gainDb>(like<Cue>("gain_db", "Adds to the cue's.")),
                keyOf<&Play::pan>(like<Cue>("pan", "Adds to the cue's.")),
                keyOf<&Play::pitchSt>(like<Cue>("pitch_st", "Adds to the cue's."))} +
           placeKeys<Play>() +
           Keys{keyOf<&Play::owner, Tag>(text("owner", "Whoever makes the sound.")),
                keyOf<&Play::scope, Tag>(text("scope", "A stretch of the game.")),
                keyOf<&Play::identity, Identity>(text("identity", "The game's number for the event.")),
                keyOf<&Play::deadlineMs>(like<Cue>("deadline_ms")), labelKey()};
}

/// For a command whose cue the project chooses. Games often hold the level of these as a percentage.
Keys requestKeys() {
    return playKeys() + Keys{keyOf<&Play::gainDb, Percent>({.key = "volume_percent", .help = "Linear.", .max = 100})};
}

Keys playKeysBut(std::initializer_list<std::string_view> names) {
    Keys keys = playKeys();
    for (const std::string_view name : names) keys.erase(std::ranges::find(keys, name, &CommandKey::key));
    return keys;
}

Keys feedKeys() {
    const auto number = [](const char* key, const char* label, const char* help, FieldType type, Unit unit, double min,
                           double max) { return FieldInfo{key, label, help, "", type, unit, min, max}; };
    return {keyOf<&Play::cue, Name>(naming<Cue>("It gives the settings, and the feed takes the place of its sound.")),
            keyOf<&OpenFeed::bus, Name>(naming<Bus>("Replaces the cue's, or else the master.")),
            keyOf<&OpenFeed::rateHz>(
                number("rate_hz", "Rate", "Of the samples.", FieldType::Integer, Unit::Hertz, 8000, 192'000)),
            keyOf<&OpenFeed::channels>(
                number("channels", "Channels", "1, or 2 interleaved.", FieldType::Integer, Unit::None, 1, 2)),
            keyOf<&OpenFeed::bufferMs>(number("buffer_ms", "Buffer",
                                              "How long sound waits after a silence, so that the next may come late.",
                                              FieldType::Number, Unit::Milliseconds, 20, 2000)),
            keyOf<&OpenFeed::capacityMs>(number("capacity_ms", "Capacity", "The most that it holds unplayed.",
                                                FieldType::Number, Unit::Milliseconds, 40, 10'000))};
}

void checkEmitter(const Command& emitter, KeyReader& keys) {
    if (const auto& statement = std::get<SetEmitter>(emitter); statement.on && statement.play.cue.empty())
        keys.require("cue");
}

void checkNotes(const Command& phrase, KeyReader& keys) {
    if (const auto fault = faultOfNotes(std::get<PlayNotes>(phrase).notes)) keys.fail("notes", *fault);
}

void checkListener(const Command& listener, KeyReader& keys) {
    if (std::get<SetListener>(listener).right == Position())
        keys.fail("right", "must point somewhere, so it cannot be all zeros");
}

template <class Struct>
struct Row : CommandType {
    Row(const char* verb, const char* title, Keys own, CommandTraits traits = {})
        : CommandType{traits, verb, title, std::move(own), Struct()} {
        makesPlays = playOf(blank) != nullptr;
        indexKeys();
    }
};

template <class... Structs>
std::vector<CommandType> rowsOf(const Row<Structs>&... rows) {
    static_assert(std::is_same_v<std::variant<Structs...>, Command>,
                  "Each command needs a row, in the variant's order");
    return {rows...};
}

std::vector<CommandType> describeCommands() {
    FieldInfo scoreOrStop = required(naming<Score>("The one to change to."));
    scoreOrStop.unsetLabel = "stop";
    const FieldInfo value{.key = "value",
                          .label = "To",
                          .help = "In its own units, or one of its labels.",
                          .min = -maxMagnitude,
                          .max = maxMagnitude,
                          .defaultValue = 0.0};
    const FieldInfo scale{.key = "scale",
                          .label = "Scale",
                          .help = "1 is the usual speed, and 0.5 is half of it.",
                          .min = leastTimeScale,
                          .max = mostTimeScale,
                          .defaultValue = 1.0};
    const FieldInfo clip{"clip", "", "From 1.", "", FieldType::Integer, Unit::None, 1, limits::clipsPerCue};
    return rowsOf(
        Row<Play>("play", "Play",
                  Keys{keyOf<&Play::cue, Name>(required(naming<Cue>("Or a file's path.")))} + playKeys() +
                      Keys{keyOf<&Play::fromMs>(from("Where in the sound it starts.")),
                           keyOf<&Play::isCalledOff>(flag("called_off", "It only uses up its random draws."))}),
        Row<SetEmitter>("set_emitter", "Emitter",
                        Keys{keyOf<&SetEmitter::emitter, Tag>(required(text("emitter", "The game's name for it."))),
                             keyOf<&SetEmitter::on>(flag("on", "False switches it off.")),
                             keyOf<&Play::cue, Name>(naming<Cue>("What it plays while it is on."))} +
                            // It says by itself how its sound repeats, and has no one play to label.
                            playKeysBut({"loop", "identity", "as"}) +
                            Keys{keyOf<&SetEmitter::intervalMs>(like<Cue>("interval_ms")),
                                 keyOf<&SetEmitter::intervalJitterMs>(like<Cue>("interval_jitter_ms")),
                                 keyOf<&SetEmitter::fadeMs>(fade("For the sound that it ends."))},
                        {.subject = 2, .check = checkEmitter}),
        Row<SetPlay>(
            "set_play", "Set play",
            Keys{keyOf<&SetPlay::play, Target>(required(text("play", "The one to change."))),
                 startingAt(0.0, keyOf<&SetPlay::gainDb>(like<Cue>("gain_db"))), keyOf<&SetPlay::pan>(like<Cue>("pan")),
                 keyOf<&SetPlay::pitchSt>(like<Cue>("pitch_st")), keyOf<&SetPlay::loop>(like<Cue>("loop"))} +
                placeKeys<SetPlay>() +
                Keys{keyOf<&SetPlay::fadeMs>(fade("The time that the gain, pan, pitch and parameters take.")),
                     keyOf<&SetPlay::fromMs>(from("Where in the sound it goes on.")),
                     keyOf<&SetPlay::paused>(flag("paused", "True holds this play alone, and false lets it go on."))},
            {.isForCues = false}),
        Row<Stop>(
            "stop", "Stop",
            {keyOf<&Stop::play, Target>(text("play", "Only this one.")),
             keyOf<&Stop::cue, Name>(naming<Cue>("Only its plays.")),
             keyOf<&Stop::owner, Tag>(text("owner", "Only its plays.")),
             keyOf<&Stop::scope, Tag>(text("scope", "Only its plays.")),
             keyOf<&Stop::identity, Identity>(text("identity", "Only its plays.")),
             keyOf<&Stop::fadeMs>(fade("Replaces the cue's fade-out.")),
             keyOf<&Stop::tail>(flag("tail", "False stops at once, with no tail and no wait for a loop's end."))}),
        Row<GameEvent>("event", "Event",
                       Keys{keyOf<&GameEvent::name, Name>(required(text("name", "As the triggers have it."))),
                            keyOf<&GameEvent::values, Values>(text("values", "For the triggers' conditions.")),
                            keyOf<&GameEvent::emitter, Tag>(text("emitter", "The trigger's cue goes on it."))} +
                           requestKeys(),
                       {.cost = 3}),
        Row<Message>("message", "Message",
                     Keys{keyOf<&Message::text, Words>(required(text("text", "For the patterns.")))} + requestKeys(),
                     {.cost = 2}),
        Row<Say>("say", "Say",
                 Keys{keyOf<&Say::text, Words>(required(text("text", "The line's words."))),
                      keyOf<&SpeakingVoice::speaker, Tag>(text("speaker", "Who should say it.")),
                      keyOf<&SpeakingVoice::gender>(like<Cue>("gender", "Of the speaker.")),
                      keyOf<&SpeakingVoice::tone, Tag>(text("tone", "How it should be said."))} +
                     requestKeys()),
        Row<PlayNotes>("play_notes", "Notes",
                       Keys{keyOf<&PlayNotes::instrument, Name>(required(naming<Instrument>("The one to play."))),
                            startingAt("CEG", keyOf<&PlayNotes::notes, Words>(required(text("notes", "A to G.")))),
                            keyOf<&PlayNotes::noteMs>(like<Instrument>("note_ms"))} +
                           requestKeys(),
                       {.arguments = 2, .check = checkNotes}),
        Row<SetScore>("set_score", "Score",
                      {keyOf<&SetScore::score, NameOrNull>(scoreOrStop), keyOf<&SetScore::sync>(like<Score>("sync")),
                       keyOf<&SetScore::fadeMs>(fade("Replaces the score's crossfade."))}),
        Row<SetParameter>(
            "set_parameter", "Parameter",
            {keyOf<&SetParameter::parameter, Name>(required(naming<Parameter>("The one to set."))),
             {required(value), {}, NumberOrLabel::read, NumberOrLabel::write, NumberOrLabel::restore},
             keyOf<&SetParameter::play, Target>(text("play", "For this play alone.")),
             keyOf<&SetParameter::fadeMs>(fade("The time that it takes, in place of the parameter's rates."))},
            {.arguments = 2}),
        Row<SetSnapshot>("set_snapshot", "Snapshot",
                         {keyOf<&SetSnapshot::snapshot, Name>(required(naming<Snapshot>("The one to switch."))),
                          keyOf<&SetSnapshot::on>(flag("on", "False switches it off.")),
                          keyOf<&SetSnapshot::fadeMs>(fade("Replaces the snapshot's."))},
                         {.arguments = 2}),
        Row<SetListener>("set_listener", "Listener",
                         {keyOf<&SetListener::position, Coordinates>(text("position", "Where it is.")),
                          keyOf<&SetListener::right, Coordinates>(text("right", "The direction of its right ear."))},
                         {.arguments = 0, .cost = 2, .isForCues = false, .check = checkListener}),
        Row<StartStack>("start_stack", "Start stack",
                        {keyOf<&StartStack::stack, Name>(required(naming<Stack>("The one whose tracks to add.")))}),
        Row<ClearStack>("clear_stack", "Clear stack",
                        {keyOf<&ClearStack::stack, Name>(required(naming<Stack>("The one to empty."))),
                         keyOf<&ClearStack::fadeMs>(fade("Replaces the cues' fade-outs."))}),
        Row<Pause>("pause", "Pause", {keyOf<&Pause::bus, Name>(naming<Bus>("The master by default."))}),
        Row<Resume>("resume", "Resume", {keyOf<&Resume::bus, Name>(naming<Bus>("The master by default."))}),
        Row<SetBus>("set_bus", "Set bus",
                    {keyOf<&SetBus::bus, Name>(required(naming<Bus>("The one to change."))),
                     startingAt(0.0, keyOf<&SetBus::gainDb>(like<Bus>("gain_db"))),
                     keyOf<&SetBus::mute>(like<Bus>("mute")),
                     keyOf<&SetBus::fadeMs>(fade("The time that the change takes."))}),
        Row<SetTimeScale>("set_time_scale", "Time scale",
                          {startingAt(0.5, keyOf<&SetTimeScale::scale>(required(scale))),
                           keyOf<&SetTimeScale::bus, Name>(naming<Bus>("The master by default.")),
                           keyOf<&SetTimeScale::fadeMs>(fade("The time that the change takes."))}),
        Row<SetCue>("set_cue", "Set cue",
                    {keyOf<&SetCue::cue, Name>(required(naming<Cue>("The one whose later plays change."))),
                     startingAt(0.0, keyOf<&SetCue::gainDb>(like<Cue>("gain_db"))),
                     keyOf<&SetCue::pan>(like<Cue>("pan")), keyOf<&SetCue::loop>(like<Cue>("loop"))},
                    {.isForCues = false}),
        Row<OpenBank>("open_bank", "Open bank", {keyOf<&OpenBank::bank, Name>(required(naming<Bank>("To open.")))},
                      {.isForCues = false}),
        Row<CloseBank>("close_bank", "Close bank", {keyOf<&CloseBank::bank, Name>(required(naming<Bank>("To close.")))},
                       {.isForCues = false}),
        Row<OpenFeed>("open_feed", "Feed", feedKeys() + playKeysBut({"loop"}), {.arguments = 0, .isForCues = false}),
        Row<Preview>("preview", "Preview",
                     {keyOf<&Preview::cue, CueOfBank>(required(naming<Cue>("The one to hear."))),
                      keyOf<&Preview::cue, BankOfCue>(naming<Bank>("The one that has the cue.")),
                      keyOf<&Preview::clip, Ordinal>(clip),
                      keyOf<&Preview::fromFrame>(like<Clip>("start_frame", "In the clip's own frames.", "from_frame")),
                      keyOf<&Preview::loop>(like<Cue>("loop")), labelKey()},
                     {.isForGames = false, .isForCues = false}));
}

} // namespace
} // namespace forms

std::span<const CommandType> commandTypes() {
    static const auto& types = *new std::vector(forms::describeCommands());
    return types;
}

std::optional<std::string> faultOfNotes(std::string_view notes) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < notes.size(); ++at) {
        if (findNote(notes[at]))
            ++count;
        else if (notes[at] != ' ' && notes[at] != ',')
            return fmt::format("must be the letters A to G, not {}", inQuotes(characterAt(notes, at)));
    }
    if (count > maxPhraseNotes) return fmt::format("must be at most {} notes", maxPhraseNotes);
    return std::nullopt;
}

} // namespace cuestack
