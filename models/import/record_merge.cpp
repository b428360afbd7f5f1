#include "models/import/record_merge.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/files/record_reader.h"
#include "engine/catalog/queries/references.h"
#include "models/base/qt_text.h"
#include "models/document/document.h"
#include "models/import/sounds/cue_memory.h"
#include "models/import/sounds/sound_intake.h"
#include "models/merge/json_merge.h"

#include <QFileInfo>

namespace cuestack {
namespace {

template <class Record>
void mapCueNames(Record& record, const NameMap& map) {
    forEachNameOf<Cue>(record, [&](std::string& name) { name = map(name); });
}

template <class Record>
Json jsonUnder(Record record, const NameMap& map) {
    mapCueNames(record, map);
    return jsonOf(record);
}

/// As `ImportMemory::settings` holds them.
Json summaryOf(const Json& object) {
    Json summary = Json::object();
    for (const Json& member : object.items) {
        const bool isList = member.type == Json::Type::Array || member.type == Json::Type::Object;
        if (member.key == "clips" || member.key == importKey || (isList && member.items.empty())) continue;
        summary.add(member.key, isList ? Json::ofString(shortDigest(writeJsonLine(member))) : member);
    }
    return summary;
}

const PlacedSound* placedAs(const std::vector<PlacedSound>& sounds, std::string PlacedSound::*part,
                            const std::string& value) {
    const auto sound = std::ranges::find(sounds, value, part);
    return sound == sounds.end() || sound->file.empty() ? nullptr : &*sound;
}

/// Where each of the source's sounds now is. A clip whose sound has changed is pointed at the new file.
std::vector<PlacedSound> placeClips(Cue& mine, const std::vector<IncomingClip>& theirs, const ImportMemory& memory,
                                    const PlaceSound& place, const std::filesystem::path& projectFolder) {
    std::vector<PlacedSound> placed;
    std::map<std::string, std::string> moves;
    for (const IncomingClip& clip : theirs) {
        const PlacedSound* old = placedAs(memory.clips, &PlacedSound::key, clip.key);
        PlacedSound& now = placed.emplace_back(old ? *old : PlacedSound{clip.key});
        if (!clip.sound || (old && !partPlaying(mine, old->file))) continue;
        const bool isCurrent = old && (old->digest.empty() ? old->file == pathInProject(clip.sound->file, projectFolder)
                                                           : old->digest == clip.sound->digest);
        if (isCurrent && QFileInfo::exists(pathToQt(storedPath(projectFolder / pathFromUtf8(old->file))))) continue;
        // The cue may have been made from this very sound, imported on its own.
        const PlacedSound* take = old || clip.sound->digest.empty()
                                      ? nullptr
                                      : placedAs(memory.takes, &PlacedSound::digest, clip.sound->digest);
        if (const std::optional<PlacedSound> fresh = take ? *take : place(*clip.sound))
            now = {clip.key, fresh->digest, fresh->file};
        if (old) moves[old->file] = now.file;
    }
    forEachClip(mine, [&](Clip& clip) {
        if (const auto move = moves.find(clip.file); move != moves.end()) clip.file = move->second;
    });
    return placed;
}

template <class Record>
Record recordFrom(const Json& object, const std::string& name) {
    Problems problems;
    Record record = RecordReader({}, problems).read<Record>(object, name);
    if (const Problems errors = errorsAmong(problems); !errors.empty())
        throw EditRefused(toQt(errors.front().place + ": " + errors.front().message));
    return record;
}

} // namespace

template <class Record>
void replaceSettings(Record& record, const std::vector<std::string>& keys, const Json& source) {
    // Its own comments know their settings by key, so only those of its clips, tracks and the like go through JSON.
    Record bare = record;
    bare.comments = {};
    Json object = jsonOf(bare, WithComments::Yes);
    for (const std::string& key : keys) {
        if (const Json* value = source.find(key))
            setMember(object, key, withoutComments(*value));
        else
            removeMember(object, key);
    }
    Record result;
    if constexpr (requires { record.name; }) {
        result = recordFrom<Record>(object, record.name.empty() ? "part" : record.name);
        result.name = record.name;
    } else {
        result = recordFrom<Record>(object, {});
    }
    if constexpr (requires { record.bank; }) result.bank = record.bank;
    if constexpr (requires { record.rank; }) result.rank = record.rank;
    result.line = record.line;
    result.comments = mergeComments({}, record.comments, result.comments);
    record = std::move(result);
}

template <class Record>
std::vector<std::string> mergeSettings(Record& mine, const Record& theirs, ImportMemory& memory,
                                       const CueNaming& naming) {
    const Json base{.type = Json::Type::Object, .items = memory.settings};
    Record inProject = theirs;
    mapCueNames(inProject, naming.toProject);
    const Json source = summaryOf(jsonUnder(inProject, naming.toLasting));
    memory.settings = source.items;
    const Json edited = summaryOf(jsonUnder(mine, naming.toLasting));
    ConflictResolver resolver;
    const Json merged = *mergeJson(&base, &edited, &source, {}, resolver);

    // A summary has only digests of lists, so the values come from the source itself.
    std::vector<std::string> taken;
    for (const Json& member : merged.items)
        if (const Json* own = edited.find(member.key); !own || *own != member) taken.push_back(member.key);
    for (const Json& member : edited.items)
        if (!merged.find(member.key)) taken.push_back(member.key);
    if (!taken.empty()) replaceSettings(mine, taken, jsonOf(inProject));
    std::vector<std::string> conflicts;
    for (const Conflict& conflict : resolver.unsettled()) conflicts.push_back(conflict.setting);
    return conflicts;
}

template void replaceSettings(Cue&, const std::vector<std::string>&, const Json&);
template std::vector<std::string> mergeSettings(Cue&, const Cue&, ImportMemory&, const CueNaming&);
template std::vector<std::string> mergeSettings(Stack&, const Stack&, ImportMemory&, const CueNaming&);
template std::vector<std::string> mergeSettings(Score&, const Score&, ImportMemory&, const CueNaming&);
template std::vector<std::string> mergeSettings(Trigger&, const Trigger&, ImportMemory&, const CueNaming&);

bool hasEditedSettings(const Trigger& trigger, const ImportMemory& memory) {
    std::vector<Json> now = summaryOf(jsonOf(trigger)).items;
    std::vector<Json> given = memory.settings;
    // Renaming a cue rewrites that one.
    for (std::vector<Json>* settings : {&now, &given})
        std::erase_if(*settings, [](const Json& member) { return member.key == "cue"; });
    return now != given || !trigger.comments.empty();
}

void mergeClips(Cue& cue, const std::vector<IncomingClip>& theirs, ImportMemory& memory, const PlaceSound& place,
                const std::filesystem::path& projectFolder) {
    std::vector<PlacedSound> given = memory.clips;
    std::erase_if(given, [](const PlacedSound& sound) { return sound.file.empty(); });
    // The designer may have moved them into a part.
    Cue* holder = cue.parts.empty() ? &cue : nullptr;
    for (const PlacedSound& sound : given) holder = holder ? holder : partPlaying(cue, sound.file);
    if (!holder) return;
    Cue& mine = *holder;
    const bool followsSource = std::ranges::equal(mine.clips, given, {}, &Clip::file, &PlacedSound::file);
    memory.clips = placeClips(cue, theirs, memory, place, projectFolder);
    for (const PlacedSound& old : given)
        if (!placedAs(memory.clips, &PlacedSound::file, old.file)) memory.retire(old);

    std::vector<Clip> spare = followsSource ? std::exchange(mine.clips, {}) : std::vector<Clip>();
    std::erase_if(mine.clips, [&](const Clip& clip) {
        return placedAs(given, &PlacedSound::file, clip.file) && !placedAs(memory.clips, &PlacedSound::file, clip.file);
    });
    for (std::size_t index = 0; index < theirs.size(); ++index) {
        const PlacedSound& sound = memory.clips[index];
        if (sound.file.empty() ||
            (!followsSource && (placedAs(given, &PlacedSound::key, sound.key) || partPlaying(cue, sound.file))))
            continue;
        const auto trimmed = std::ranges::find(spare, sound.file, &Clip::file);
        mine.clips.emplace_back(trimmed == spare.end() ? theirs[index].settings : *trimmed).file = sound.file;
        if (trimmed != spare.end()) spare.erase(trimmed);
    }
    if (!followsSource) dropReplacedPlaceholders(mine);
}

void rememberTake(const PlacedSound& take, ImportMemory& memory, Cue& cue) {
    const auto old = std::ranges::find(memory.takes, take.key, &PlacedSound::key);
    if (old == memory.takes.end()) {
        memory.takes.push_back(take);
        return;
    }
    repointClips(cue, old->file, take.file);
    if (old->file != take.file) memory.retire(*old);
    *old = take;
}

} // namespace cuestack
