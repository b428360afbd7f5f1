#include "engine/catalog/files/project_writer.h"

namespace cuestack {
namespace {

Json objectHolding(const UnknownKeys& unknown) {
    return {.type = Json::Type::Object, .items = unknown};
}

template <class Record>
Json tableJson(const Catalog& catalog, const RecordWriter& writer) {
    Json records = Named<Record> ? Json::object() : Json::array();
    for (const auto id : catalog.inOrder<Record>()) {
        const Record& record = tableOf<Record>(catalog)[id];
        Json json = writer.write(record);
        if constexpr (Named<Record>) json.key = record.name;
        // The master is always there, so it is listed only to set something.
        if (Subject(id) != Subject(masterBusId) || !json.items.empty() || !json.comments.empty())
            records.items.push_back(std::move(json));
    }
    return records;
}

template <>
Json tableJson<Bank>(const Catalog& catalog, const RecordWriter& writer) {
    std::map<BankId, Json> inlineCues;
    catalog.banks.forEach([&](BankId id, const Bank&) { inlineCues[id] = Json::object(); });
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        if (!catalog.banks[cue.bank].file) inlineCues[cue.bank].add(cue.name, writer.write(cue));
    });
    Json array = Json::array();
    for (const BankId id : catalog.inOrder<Bank>()) {
        const Bank& bank = catalog.banks[id];
        Json object = writer.membersOf(bank);
        if (!bank.file) writer.addUnlessEmpty(object, bank.comments, "cues", std::move(inlineCues[id]));
        array.items.push_back(writer.commented(std::move(object), bank.comments));
    }
    return array;
}

/// A stack file spells out `limit`, `tracks` and each track's `async`.
Json speltOut(Stack stack, const RecordWriter& writer) {
    for (Track& track : stack.tracks) track.async = track.async.value_or(stack.async);
    Json object = writer.membersOf(stack);
    if (!object.find("limit")) object.items.insert(object.items.begin(), Json{.key = "limit"});
    if (!object.find("tracks")) object.add("tracks", Json::array());
    return writer.commented(std::move(object), stack.comments);
}

Json dismissalsJson(const Dismissals& dismissals) {
    Json object = Json::object();
    for (const auto& [kind, abouts] : dismissals)
        std::ranges::transform(abouts, std::back_inserter(object.add(kind, Json::array()).items), Json::ofString);
    return object;
}

} // namespace

std::string writeProjectFile(const Catalog& catalog, WithComments comments) {
    if (catalog.shape == Shape::StackFile) return writeStackFile(catalog, comments);
    const RecordWriter writer(comments);
    Json root = Json::object();
    root.add("cuestack", Json::ofNumber(formatVersion));
    writer.addSettings(root, catalog);
    const auto add = [&](const char* key, Json value) {
        writer.addUnlessEmpty(root, catalog.comments, key, std::move(value));
    };
    forEachSection([&](const char* key, auto section) { add(key, writer.write(catalog.*section)); });
    root.items.insert(root.items.end(), catalog.unknown.begin(), catalog.unknown.end());
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (!std::is_same_v<Record, Cue>) add(kindOf<Record>.key, tableJson<Record>(catalog, writer));
    });
    add("dismissed", dismissalsJson(catalog.dismissed));
    return writeJson(writer.commented(std::move(root), catalog.comments));
}

std::map<BankId, std::string> writeBankFiles(const Catalog& catalog, const std::set<BankId>& banks) {
    std::map<BankId, std::vector<const Cue*>> cuesOf;
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        if (banks.contains(cue.bank)) cuesOf[cue.bank].push_back(&cue);
    });
    const RecordWriter writer(WithComments::Yes);
    std::map<BankId, std::string> texts;
    for (const BankId bank : banks) {
        Json root = objectHolding(catalog.banks[bank].unknownInFile);
        Json& cues = root.add("cues", Json::object());
        for (const Cue* cue : cuesOf[bank]) cues.add(cue->name, writer.write(*cue));
        texts[bank] = writeJson(writer.commented(std::move(root), catalog.banks[bank].commentsInFile));
    }
    return texts;
}

std::string writeStackFile(const Catalog& catalog, WithComments comments) {
    const RecordWriter writer(comments);
    Json object = objectHolding(catalog.shape == Shape::StackFile ? catalog.unknown : UnknownKeys());
    for (const StackId id : catalog.inOrder<Stack>())
        object.add(catalog.stacks[id].name, speltOut(catalog.stacks[id], writer));
    return writeJson(writer.commented(std::move(object), commentsAroundStacks(catalog)));
}

std::string writeStackText(const Catalog& catalog) {
    if (catalog.shape == Shape::StackFile) return writeStackFile(catalog);
    const RecordWriter writer(WithComments::Yes);
    return writeJson(writer.commented(tableJson<Stack>(catalog, writer), commentsAroundStacks(catalog)));
}

Comments commentsAroundStacks(const Catalog& catalog) {
    return catalog.shape == Shape::StackFile ? catalog.comments : catalog.comments.within("stacks");
}

void setCommentsAroundStacks(Catalog& catalog, const Comments& comments) {
    if (catalog.shape == Shape::StackFile)
        catalog.comments = comments;
    else
        catalog.comments.setWithin("stacks", comments);
}

} // namespace cuestack
