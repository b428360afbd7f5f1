#include "engine/commands/sounds_asked_for.h"

#include "engine/catalog/queries/references.h"
#include "engine/commands/command_table.h"

namespace cuestack {

SoundsAskedFor::SoundsAskedFor(const Catalog& catalog) : catalog_(catalog) {
    triggers_.update(catalog);
    lineIndex_.update(catalog);
}

template <class Struct>
void SoundsAskedFor::addFor(const Struct& command) {
    const CommandKey* subject = commandType<Struct>().subjectKey();
    if (!subject || !subject->target) return;
    Json step = Json::object();
    Command copy = command;
    subject->write(*subject, {step, {}, catalog_}, copy);
    for (const Json& name : step.items)
        if (subjects_.emplace(subject->target, name.text).second) addName(*subject->target, name.text);
}

void SoundsAskedFor::add(const Command& command) {
    std::visit([this](const auto& any) { addFor(any); }, command);
}

void SoundsAskedFor::addFor(const SetEmitter& emitter) {
    if (emitter.on) addFor(emitter.play);
}

void SoundsAskedFor::addFor(const Message& message) {
    if (const auto trigger = triggers_.forMessage(message.text)) addUser(*trigger);
}

void SoundsAskedFor::addFor(const GameEvent& event) {
    if (const auto trigger = triggers_.forEvent(event.name, event.values)) addUser(*trigger);
}

void SoundsAskedFor::addFor(const Say& line) {
    if (const auto cue = lineIndex_.find(line.text, line.voice, banksOpenFirst(catalog_))) cues_.insert(*cue);
}

void SoundsAskedFor::addName(const KindInfo& kind, const std::string& name) {
    visitKind(kind, [&]<class Record>(std::type_identity<Record>) {
        if constexpr (std::is_same_v<Record, Cue>) {
            names_.insert(name);
        } else if constexpr (Named<Record>) {
            if (const auto id = catalog_.find<Record>(name)) addUser(*id);
        }
    });
}

void SoundsAskedFor::addUser(const Subject& user) {
    if (users_.insert(user).second)
        forEachUseBy(catalog_, user, [this](const Use& use) { addName(use.target, use.name); });
}

} // namespace cuestack
