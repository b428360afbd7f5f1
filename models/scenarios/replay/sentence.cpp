#include "models/scenarios/replay/sentence.h"

#include "engine/base/text.h"
#include "engine/commands/commands.h"
#include "models/base/qt_text.h"
#include "models/scenarios/replay/decision_words.h"
#include "models/scenarios/replay/setback_words.h"
#include "models/scenarios/replay/setting.h"

#include <QObject>

namespace cuestack {
namespace {

/// Such as "sword (play 3)", "gun's part 2 (in play 3)" or "boom (part 2 of gun, in play 3)".
QString subjectText(const Decision& decision, const Catalog& catalog) {
    if (!decision.partOf) return playsText({&decision});
    QStringList where;
    const Cue* sound = catalog.cues.find(decision.partOf->cue);
    if (sound && (decision.cueId != decision.partOf->cue || decision.writtenAt.empty()))
        where += QObject::tr("%1 of %2").arg(nameOfPart(decision.partOf->path), toQt(sound->name));
    if (decision.layerOf < firstOwnPlayNumber) where += QObject::tr("in play %1").arg(decision.layerOf);
    return nameOfPlay(decision) + (where.isEmpty() ? QString() : " (" + where.join(", ") + ')');
}

/// Says where the setting behind a decision is set, if the play inherited it.
QString sourceText(const Decision& decision, const Catalog& catalog, LoggedSounds& sounds) {
    static const std::map<Reason, const char*> keys{
        {Reason::CueLimit, "limit"}, {Reason::OwnerLimit, "owner_limit"}, {Reason::Cooldown, "cooldown_ms"},
        {Reason::Delay, "delay_ms"}, {Reason::Chance, "chance_percent"},  {Reason::LoopEnd, "stop_at"},
        {Reason::Turn, "stack"},     {Reason::StackFull, "stack"},        {Reason::Merged, "stack"}};
    const auto key = keys.find(decision.reason);
    const SoundNode* node = key == keys.end() ? nullptr : sounds.nodeOf(decision);
    if (!node) return {};
    // A command may have given it another stack.
    if (key->second == std::string_view("stack") && !sameName(node->settings.stack.value_or(""), decision.stack))
        return {};
    const Setting source = *Setting::behind(decision, key->second, catalog, sounds);
    if (source.subject == Subject(node->source.cue) && source.part == node->source.path) return {};
    return QObject::tr(" Its %1 comes from %2.").arg(source.field->label, source.ownerIn(catalog));
}

QString drawText(const Decision& decision, const SoundNode& node) {
    if (node.settings.mode == ClipMode::Cycle) return QObject::tr("that part was next in the cycle");
    if (node.settings.mode == ClipMode::Shuffle) return QObject::tr("that part was next in the shuffle");
    double weights = 0;
    for (const SoundNode& part : node.parts) weights += part.settings.weight;
    return QObject::tr("that part was drawn at random, with a weight of %1 in %2")
        .arg(toQt(numberText(node.parts[*decision.choice.part].settings.weight)), toQt(numberText(weights)));
}

/// The plays that an action asked for, and those that were stopped as it landed.
QString outcomeText(const Decision& action, const PlayLog& log) {
    std::vector<const Decision*> asked;
    std::vector<const Decision*> stopped;
    const bool stops = action.origin.asked.starts_with("stop") || action.origin.asked.starts_with("clear_stack");
    for (const Decision& other : std::ranges::equal_range(log.decisions(), action.frame, {}, &Decision::frame)) {
        if (other.layerOf != 0 || other.event == Event::Action) continue;
        const bool isAsked =
            other.origin.action == action.origin.action && other.origin.actionOf == action.origin.actionOf;
        const bool isStopped = stops && (other.event == Event::Stop || other.event == Event::Stopping);
        std::vector<const Decision*>& list = isAsked ? asked : stopped;
        if ((isAsked || isStopped) && std::ranges::count(list, other.play, &Decision::play) == 0)
            list.push_back(&other);
    }
    if (!asked.empty()) return QObject::tr(" That asked for %1.").arg(playsText(asked));
    if (!stopped.empty()) return QObject::tr(" On that frame a stop reached %1.").arg(playsText(stopped));
    return stops ? QObject::tr(" No play stopped on that frame.") : QString();
}

} // namespace

QString explain(const Decision& decision, const PlayLog& log, const Catalog& catalog) {
    LoggedSounds sounds(catalog);
    const QString subject = subjectText(decision, catalog);
    const QString what = subject + ' ' + clauseOn(decision);
    const Decision* logged = log.find(decision);
    if (decision.event == Event::Action) return what + '.' + (logged ? outcomeText(*logged, log) : QString());
    if (decision.reason == Reason::Drawn && decision.choice.part)
        if (const SoundNode* node = sounds.nodeOf(decision); node && *decision.choice.part < node->parts.size())
            return QObject::tr("%1 because %2.").arg(what, drawText(decision, *node));

    const Origin& origin = decision.origin;
    const QString asker =
        origin.action
            ? QObject::tr(" Action %1 of %2 had asked for it.").arg(*origin.action + 1).arg(toQt(origin.actionOf))
            : QString();
    if (!logged || !isSetback(decision))
        return sentenceOn(decision, subject) + sourceText(decision, catalog, sounds) + asker;
    const Decision& root = *log.causeOf(logged);
    const QString cause = causeText(root, log, catalog, sounds);
    const QString sentence =
        &root == logged ? QObject::tr("%1 because %2.").arg(what, cause)
        : decision.partOf
            ? QObject::tr("%1, with %2, because %3.").arg(what, subjectText(root, catalog), cause)
            : QObject::tr("%1, as a layer of %2, because %3.").arg(what, subjectText(root, catalog), cause);
    return sentence + sourceText(root, catalog, sounds) + asker;
}

} // namespace cuestack
