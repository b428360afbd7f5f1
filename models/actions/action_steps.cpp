#include "models/actions/action_steps.h"

#include "engine/commands/cue_actions.h"
#include "models/edits/list_edits.h"
#include "models/scenarios/scenario_edits.h"

namespace cuestack {

std::string firstNameOf(const KindInfo& kind, const Catalog& catalog) {
    const std::vector<std::string_view> names = catalog.namesOf(kind);
    if (names.empty()) throw EditRefused(QObject::tr("The project has no %1 yet.").arg(kind.key));
    return std::string(names.front());
}

Json withCommand(const Json& step, const CommandType& command, const Catalog& catalog) {
    if (commandOf(step) == &command) return step;
    if (const CommandKey* subject = command.subjectKey(); subject && subject->target)
        firstNameOf(*subject->target, catalog);
    Json fresh = newStep(command, catalog);
    for (const Json& member : step.items)
        if (member.key != "do" && member.type != Json::Type::Null) setMember(fresh, member.key, member);
    dropUnknownKeys(fresh);
    return fresh;
}

void dropUnknownKeys(Json& step) {
    const CommandType* command = commandOf(step);
    std::erase_if(step.items, [&](const Json& member) {
        return command && member.key != "do" && member.key != "at_ms" &&
               !(command->findKey(member.key) && isKeyOfActions(member.key));
    });
}

void changeAction(CueAction& action, const Catalog& catalog, const NameIndex& names,
                  const std::function<void(Json&)>& change) {
    const bool wasFaulty = !action.command.empty() && !faultOf(action, catalog).isEmpty();
    Json step = stepOf(action);
    change(step);
    if (const Json* cue = step.find("cue"); cue && cue->text != action.cue)
        setMember(step, "cue", Value(spellingOf(catalog, names, &kindOf<Cue>, toQt(cue->text))));
    takeStep(action, step);
    if (const QString fault = faultOf(action, catalog); !wasFaulty && !fault.isEmpty())
        throw EditRefused(QObject::tr("In the action, %1.").arg(fault));
}

QString faultOf(const CueAction& action, const Catalog& catalog) {
    Problems problems;
    if (readAction(action, ProjectNames(catalog), problems)) return {};
    const Problem& first = problems.front();
    return toQt(first.place.empty() ? first.message : first.place + ": " + first.message);
}

} // namespace cuestack
