#pragma once

#include "engine/commands/project_names.h"
#include "engine/commands/spare_texts.h"

#include <array>
#include <bit>
#include <limits>

/// Describes each command once. Scenario files, the C interface, JavaScript and the step table are loops over this.
namespace cuestack {

struct CommandSource {
    KeyReader& keys;
    const ProjectNames* names = nullptr; ///< With none, any name passes.
    Labels* labels = nullptr;            ///< With none, a play is named by its number.
    SpareTexts* spares = nullptr;        ///< With none, a long name allocates.
};

struct StepDraft {
    Json& object;
    const Labels& labels;
    const Catalog& catalog;
};

/// One key of a command, bound to its member. `Saved::Required` marks one that must be given.
struct CommandKey : FieldInfo {
    Value starter; ///< What a new step in the editor has for it.
    /// Replaces what an earlier read of this key has set.
    void (*read)(const CommandKey&, const Option&, const CommandSource&, Command&) = nullptr;
    /// Adds nothing for a member that says nothing.
    void (*write)(const CommandKey&, const StepDraft&, Command&) = nullptr;
    /// Undoes `read`. Null for a key that has no member.
    void (*restore)(Command&, SpareTexts&) = nullptr;

    bool isRequired() const { return saved == Saved::Required; }
};

/// What sets a command apart from the usual one.
struct CommandTraits {
    std::size_t arguments = 1; ///< How many of the first keys a script gives without their names.
    std::size_t subject = 0;   ///< The key that says what it acts on, if it has arguments.
    std::size_t cost = 1;      ///< The most room that it takes in the renderer's queue.
    bool isForGames = true;    ///< Otherwise only scenarios have it.
    bool isForCues = true;     ///< It can be an action: it needs no handle, and the audio thread can do all of it.
    void (*check)(const Command&, KeyReader&) = nullptr; ///< For what its keys cannot tell one at a time.
};

/// A bit for each of a command's keys, by its place.
using KeySet = std::uint64_t;

struct CommandType : CommandTraits {
    const char* name = ""; ///< A step's `do`. Fixed once released.
    const char* label = "";
    std::vector<CommandKey> keys; ///< In the order written.
    Command blank;
    bool makesPlays = false; ///< It holds a `Play`, so a step can make a crowd of it.
    // `indexKeys` makes these from the keys.
    std::vector<std::string_view> keyNames;
    NameCache<std::uint8_t> keyPlaces;
    KeySet requiredKeys = 0;

    void indexKeys();
    /// Null when it has none such.
    const CommandKey* findKey(std::string_view key) const;
    const CommandKey* subjectKey() const { return arguments == 0 ? nullptr : &keys[subject]; }
};

/// In the order of `Command`.
std::span<const CommandType> commandTypes();
/// Null when none has this name.
const CommandType* findCommandType(std::string_view name);

inline const CommandType& typeOf(const Command& command) {
    return commandTypes()[command.index()];
}

template <class Struct>
[[gnu::always_inline]] inline const CommandType& commandType() {
    static const CommandType& type = typeOf(Struct());
    return type;
}

/// Why typed notes are refused: the engine would pass over a sharp or a slip in silence.
std::optional<std::string> faultOfNotes(std::string_view notes);

/// Which of a reader's options are a command's own keys.
struct GivenKeys {
    KeySet keys = 0;
    std::array<std::uint32_t, std::numeric_limits<KeySet>::digits> options; ///< By place. Set only for those keys.

    bool has(int place) const { return (keys >> place & 1) != 0; }
    void add(int place, std::size_t option) {
        keys |= KeySet{1} << place;
        options[place] = static_cast<std::uint32_t>(option);
    }
};

/// In the table's order, so that the first fault is the same however the options are written.
[[gnu::always_inline]] inline void readKeys(const CommandType& type, const GivenKeys& given,
                                            const CommandSource& source, Command& command, std::size_t firstPlace = 0) {
    const CommandKey* keys = type.keys.data();
    const Option* options = source.keys.options().data();
    for (KeySet left = (given.keys | type.requiredKeys) >> firstPlace << firstPlace; left != 0; left &= left - 1) {
        const int place = std::countr_zero(left);
        const CommandKey& key = keys[place];
        if (given.has(place))
            key.read(key, options[given.options[place]], source, command);
        else
            source.keys.require(key.key);
    }
}

/// Leaves the keys that are not the command's unread.
Command readCommand(const CommandType& type, const CommandSource& source);
/// The one that `do` names. Nothing when it names none.
std::optional<Command> readCommand(const CommandSource& source);
/// Reads the keys after the arguments only for their faults, and passes over the arguments.
void checkOptions(const CommandType& type, const CommandSource& source);
/// Adds `do` and the keys that read back as this command. Plays are named by their labels, never by handles.
void writeCommand(Command command, const StepDraft& draft);

} // namespace cuestack
