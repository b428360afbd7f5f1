#include "models/files/import_memory.h"

#include "engine/catalog/import_key.h"
#include "engine/catalog/queries/cue_parts.h"
#include "models/base/qt_text.h"

#include <QCryptographicHash>
#include <QFileInfo>

#include <set>

namespace cuestack {
namespace {

constexpr qsizetype shortDigestBytes = 6;

/// A line each, which keeps a bank file short and its merges clean.
Json placedJson(const std::vector<PlacedSound>& sounds) {
    Json list = Json::array();
    for (const PlacedSound& sound : sounds)
        list.items.push_back(Json::ofString(sound.file == sound.key && sound.digest.empty()
                                                ? sound.key
                                                : sound.key + '\t' + sound.digest + '\t' + sound.file));
    return list;
}

std::vector<PlacedSound> placedIn(const Json& list) {
    std::vector<PlacedSound> sounds;
    for (const Json& item : list.items) {
        const QStringList parts = toQt(item.text).split('\t');
        if (parts.size() == 1) sounds.push_back({item.text, {}, item.text});
        if (parts.size() == 3)
            sounds.push_back({parts[0].toStdString(), parts[1].toStdString(), parts[2].toStdString()});
    }
    return sounds;
}

template <class Record>
void rebaseMemoriesOf(Catalog& catalog, const std::function<void(std::string&)>& rebase) {
    const auto rebaseAny = [&](std::string& path) {
        if (!path.empty()) rebase(path);
    };
    const auto rebaseMemory = [&](auto& holder, const ElementPlace*) {
        ImportMemory memory = importMemoryIn(holder.unknown);
        if (memory.source.empty() && memory.takes.empty()) return;
        rebaseAny(memory.source);
        std::ranges::for_each(memory.retired, rebaseAny);
        for (PlacedSound& clip : memory.clips) rebaseAny(clip.file);
        for (PlacedSound& take : memory.takes)
            for (std::string* path : {&take.key, &take.file}) rebaseAny(*path);
        rememberImport(holder.unknown, memory);
    };
    for (const auto id : tableOf<Record>(catalog).ids())
        tableOf<Record>(catalog).update(id, [&](Record& record) { forEachHolder(record, rebaseMemory); });
}

} // namespace

std::string ImportMemory::keptText(std::string_view key) const {
    const auto member = std::ranges::find(kept, key, &Json::key);
    return member == kept.end() ? std::string() : member->text;
}

void ImportMemory::retire(const PlacedSound& sound) {
    if (!sound.digest.empty() && std::ranges::find(retired, sound.file) == retired.end()) retired.push_back(sound.file);
}

ImportMemory importMemoryIn(const UnknownKeys& unknown) {
    const auto stored = std::ranges::find(unknown, std::string_view(importKey), &Json::key);
    if (stored == unknown.end()) return {};
    const Json absent;
    const auto part = [&](const char* key) -> const Json& { return stored->find(key) ? *stored->find(key) : absent; };
    const auto texts = [&](const char* key) {
        std::vector<std::string> all;
        for (const Json& item : part(key).items) all.push_back(item.text);
        return all;
    };
    return {.format = part("format").text,
            .source = part("source").text,
            .name = part("name").text,
            .place = static_cast<int>(std::clamp(part("place").number, 0.0, 1e9)),
            .settings = part("settings").items,
            .kept = part("kept").items,
            .clips = placedIn(part("clips")),
            .takes = placedIn(part("takes")),
            .bank = part("bank").text,
            .retired = texts("retired"),
            .patterns = texts("patterns")};
}

void rememberImport(UnknownKeys& unknown, const ImportMemory& memory) {
    Json stored{.type = Json::Type::Object, .key = importKey};
    const auto add = [&](const char* key, Json value) {
        if (!value.text.empty() || !value.items.empty() || value.number != 0) stored.add(key, std::move(value));
    };
    add("format", Json::ofString(memory.format));
    add("source", Json::ofString(memory.source));
    add("name", Json::ofString(memory.name));
    add("place", Json::ofNumber(memory.place));
    add("settings", {.type = Json::Type::Object, .items = memory.settings});
    add("kept", {.type = Json::Type::Object, .items = memory.kept});
    add("clips", placedJson(memory.clips));
    add("bank", Json::ofString(memory.bank));
    add("takes", placedJson(memory.takes));
    for (const auto& [key, texts] : {std::pair{"retired", &memory.retired}, {"patterns", &memory.patterns}}) {
        Json list = Json::array();
        std::ranges::transform(*texts, std::back_inserter(list.items), Json::ofString);
        add(key, std::move(list));
    }
    const auto old = std::ranges::find(unknown, std::string_view(importKey), &Json::key);
    (old == unknown.end() ? unknown.emplace_back() : *old) = std::move(stored);
}

void forgetImports(Cue& cue) {
    forEachPart(cue, [](Cue& part, const PartPath&) { forgetImport(part.unknown); });
}

void handOverTakes(Cue& cue, Cue& part) {
    std::set<std::string> files;
    forEachClip(part, [&](const Clip& clip) { files.insert(clip.file); });
    forEachClip(cue, [&](const Clip& clip) { files.erase(clip.file); });
    ImportMemory left = importMemoryIn(cue.unknown);
    const auto leaving =
        std::ranges::stable_partition(left.takes, [&](const PlacedSound& take) { return !files.contains(take.file); });
    if (leaving.empty()) return;
    ImportMemory taken = importMemoryIn(part.unknown);
    taken.bank = left.bank;
    taken.takes.insert(taken.takes.end(), leaving.begin(), leaving.end());
    left.takes.erase(leaving.begin(), leaving.end());
    rememberImport(cue.unknown, left);
    rememberImport(part.unknown, taken);
}

void rebaseImportMemories(Catalog& catalog, const std::function<void(std::string&)>& rebase) {
    rebaseMemoriesOf<Cue>(catalog, rebase);
    rebaseMemoriesOf<Stack>(catalog, rebase);
    rebaseMemoriesOf<Score>(catalog, rebase);
    rebaseMemoriesOf<Trigger>(catalog, rebase);
}

std::string shortDigest(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha1)
        .left(shortDigestBytes)
        .toHex()
        .toStdString();
}

std::string shortDigestOfFile(const std::filesystem::path& file) {
    QFile in(pathToQt(file));
    QCryptographicHash hash(QCryptographicHash::Sha1);
    if (!QFileInfo(in).isFile() || !in.open(QIODevice::ReadOnly) || !hash.addData(&in)) return {};
    return hash.result().left(shortDigestBytes).toHex().toStdString();
}

} // namespace cuestack
