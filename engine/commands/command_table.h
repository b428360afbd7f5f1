#pragma once

#include "engine/commands/project_names.h"

/// Describes each command once. Scenario files, the C interface, JavaScript and the step table are loops over this.
namespace cuestack {

struct CommandSource {
    KeyReader& keys;
    const ProjectNames* names = nullptr; ///< With none, any name passes.
    Labels* labels = nullptr;            ///< With none, a play is named by its number.
};

struct StepDraft {
    Json& object;
    const Labels& labels;
    const Catalog& catalog;
};

/// One key of a command, bound to its member. `Saved::Required` marks one that must be given.
struct CommandKey : FieldInfo {
    Value starter; ///< What a new step in the editor has for it.
    /// For a key that is there.
    void (*read)(const CommandKey&, const CommandSource&, Command&) = nullptr;
    /// Adds nothing for a member that says nothing.
    void (*write)(const CommandKey&, const StepDraft&, Command&) = nullptr;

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

struct CommandType : CommandTraits {
    const char* name = ""; ///< A step's `do`. Fixed once released.
    const char* label = "";
    std::vector<CommandKey> keys; ///< In the order written.
    Command blank;
    bool makesPlays = false; ///< It holds a `Play`, so a step can make a crowd of it.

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
const CommandType& commandType() {
    static const CommandType& type = typeOf(Struct());
    return type;
}

/// Why typed notes are refused: the engine would pass over a sharp or a slip in silence.
std::optional<std::string> faultOfNotes(std::string_view notes);

/// Leaves the keys that are not the command's unread.
Command readCommand(const CommandType& type, const CommandSource& source);
/// The one that `do` names. Nothing when it names none.
std::optional<Command> readCommand(const CommandSource& source);
/// Reads the keys after the arguments only for their faults, and passes over the arguments.
void checkOptions(const CommandType& type, const CommandSource& source);
/// Adds `do` and the keys that read back as this command. Plays are named by their labels, never by handles.
void writeCommand(Command command, const StepDraft& draft);

} // namespace cuestack
