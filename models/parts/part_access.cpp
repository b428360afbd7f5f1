#include "models/parts/part_access.h"

#include "models/base/qt_text.h"

#include <QObject>
#include <QRegularExpression>
#include <QStringList>

namespace cuestack {
namespace {

/// What these names have in common, or else the first.
QString sharedTitleOf(const QStringList& names) {
    static const QRegularExpression looseEnd("[ _.#(0-9-]+$");
    const QString& first = names.front();
    qsizetype length = first.size();
    for (const QString& other : names)
        while (!other.startsWith(QStringView(first).left(length), Qt::CaseInsensitive)) --length;
    if (length == first.size()) return first;
    // Only whole words make a name: "sword" and "shield" have nothing in common.
    while (length > 0 && first[length].isLower() && first[length - 1].isLetter()) --length;
    const QString shared = first.left(length).remove(looseEnd);
    return shared.isEmpty() ? first : shared;
}

} // namespace

void changeEachAlone(Catalog& draft, const Ancestry& ancestry, const std::vector<CuePart>& places,
                     const std::function<void(const CuePart&)>& change) {
    std::vector<SettingsRef> refs;
    std::vector<Cue> changed;
    for (const CuePart& place : places) {
        if (place.path.empty()) {
            change(place);
            continue;
        }
        RecordTable<Cue> whole = draft.cues;
        auto [cue, path] = ancestry.prunedTo(place.cue, place.path);
        draft.cues.set(place.cue, std::move(cue));
        change({place.cue, path});
        refs.push_back({place.cue, place.path});
        changed.push_back(*findPart(draft, {place.cue, path}));
        draft.cues = std::move(whole);
    }
    changeSettingsOfEach(draft, refs, [&](Cue& part, std::size_t place) { part = std::move(changed[place]); });
}

SoundNode soundAt(const Ancestry& ancestry, const CuePart& place) {
    if (!ancestry.catalog().cues.find(place.cue)) return {};
    SoundNode root = ancestry.treeOf(place.cue);
    SoundNode* node = partAt(root, place.path);
    return node ? std::move(*node) : SoundNode();
}

SoundNode soundAt(const Catalog& draft, const NameIndex& names, const CuePart& place) {
    return soundAt(Ancestry(draft, names, Inheritance(draft)), place);
}

bool holdsParts(const Cue& cue) {
    return !cue.cue && (!cue.parts.empty() || isOnlyLayers(cue) || (cue.clips.empty() && isForPartsOnly(cue.mode)));
}

void adoptLayers(Cue& cue) {
    if (cue.cue || !isOnlyLayers(cue)) return;
    for (std::string& name : std::exchange(cue.layers, {})) cue.parts.push_back({.cue = std::move(name)});
    fieldOf<Cue>("mode").edit(cue, std::string(choiceOf(ClipMode::Together).key));
}

QString titleOfPart(const Cue& part) {
    if (!part.name.empty()) return toQt(part.name);
    if (part.cue) return toQt(*part.cue);
    QStringList names;
    for (const Cue& inner : part.parts) names += titleOfPart(inner);
    if (names.isEmpty())
        for (const Clip& clip : part.clips) names += toQt(withoutAudioExtension(clip.file)).section('/', -1);
    return names.isEmpty() ? QObject::tr("empty") : sharedTitleOf(names);
}

QString titleWithin(const QString& holderTitle, const Cue& part) {
    QString title = titleOfPart(part);
    if (part.parts.size() < 2 || title != holderTitle) return title;
    return QString("%1 +%2").arg(titleOfPart(part.parts.front()), QString::number(part.parts.size() - 1));
}

void setInEffect(Catalog& draft, const NameIndex& names, const CuePart& place, const Field<Cue>& field,
                 const Value& value) {
    setInEffect(draft, names, place.cue, field, {{place.path, value}});
}

void setInEffect(Catalog& draft, const NameIndex& names, CueId cue, const Field<Cue>& field,
                 const std::vector<std::pair<PartPath, Value>>& values) {
    draft.cues.update(cue, [&](Cue& written) {
        for (const auto& [path, value] : values)
            if (Cue* part = partAt(written, path)) field.edit(*part, value);
    });
    if (addsUp(field.key) || std::ranges::count(values, field.defaultValue, &std::pair<PartPath, Value>::second) == 0)
        return;
    const SoundNode sound = soundAt(draft, names, {cue});
    draft.cues.update(cue, [&](Cue& written) {
        for (const auto& [path, value] : values)
            if (const SoundNode* node = nodeAt(sound, path); node && field.get(node->settings) != value)
                if (Cue* part = partAt(written, path)) field.set(*part, value);
    });
}

} // namespace cuestack
