#include "engine/scenario/sounds_asked_for.h"

#include "engine/catalog/queries/name_index.h"
#include "engine/catalog/queries/references.h"

namespace cuestack {

SoundsAskedFor::SoundsAskedFor(const Catalog& catalog) : catalog_(catalog) {
    triggers_.update(catalog);
    lineIndex_.update(catalog);
}

template <class Id>
void SoundsAskedFor::addUser(std::optional<Id> id) {
    if (!id) return;
    users_.insert(*id);
    if constexpr (std::is_same_v<Id, TriggerId>) addUser(catalog_.findScore(catalog_.triggers[*id].score.value_or("")));
}

void SoundsAskedFor::add(const ScenarioStep::Action& action) {
    if (const auto* play = std::get_if<PlayStep>(&action)) names_.insert(play->play.cue);
    if (const auto* step = std::get_if<PreviewStep>(&action)) cues_.insert(step->preview.cue);
    if (const auto* emitter = std::get_if<SetEmitter>(&action); emitter && emitter->on)
        names_.insert(emitter->play.cue);
    if (const auto* start = std::get_if<StartStackStep>(&action)) addUser(catalog_.findStack(start->stack));
    if (const auto* change = std::get_if<SetScore>(&action)) addUser(catalog_.findScore(change->score.value_or("")));
    if (const auto* step = std::get_if<RequestStep<Message>>(&action))
        addUser(triggers_.forMessage(step->command.text));
    if (const auto* step = std::get_if<RequestStep<GameEvent>>(&action))
        addUser(triggers_.forEvent(step->command.name, step->command.values));
    if (const auto* step = std::get_if<RequestStep<PlayNotes>>(&action))
        addUser(catalog_.findInstrument(step->command.instrument));
    if (const auto* step = std::get_if<RequestStep<Say>>(&action))
        if (const auto line = lineIndex_.find(step->command.text, step->command.voice, banksOpenFirst(catalog_)))
            cues_.insert(*line);
}

std::set<std::string> SoundsAskedFor::names() const {
    std::set<std::string> names = names_;
    for (const Subject& user : users_)
        forEachUseBy(catalog_, user, [&](const Use& use) {
            if (use.reference.mayBeFile) names.insert(use.name);
        });
    return names;
}

} // namespace cuestack
