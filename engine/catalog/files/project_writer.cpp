#include "engine/catalog/files/project_writer.h"

#include "engine/catalog/files/record_writer.h"

namespace cuestack {
namespace {

Json objectHolding(const UnknownKeys& unknown) {
    return {.type = Json::Type::Object, .items = unknown};
}

Json stacksJson(const Catalog& catalog, const RecordWriter& writer) {
    Json object = objectHolding(catalog.shape == Shape::StackFile ? catalog.unknown : UnknownKeys());
    for (const StackId id : catalog.stacksInOrder())
        object.add(catalog.stacks[id].name, writer.write(catalog.stacks[id]));
    return object;
}

std::string stacksText(const Catalog& catalog, const RecordWriter& writer) {
    return writeJson(writer.commented(stacksJson(catalog, writer), commentsAroundStacks(catalog)));
}

Json banksJson(const Catalog& catalog, const RecordWriter& writer) {
    std::map<BankId, Json> inlineCues;
    catalog.banks.forEach([&](BankId id, const Bank&) { inlineCues[id] = Json::object(); });
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        if (!catalog.banks[cue.bank].file) inlineCues[cue.bank].add(cue.name, writer.write(cue));
    });
    Json array = Json::array();
    for (const BankId id : catalog.banksInOrder())
        array.items.push_back(writer.write(catalog.banks[id], std::move(inlineCues[id])));
    return array;
}

Json busesJson(const Catalog& catalog, const RecordWriter& writer) {
    Json object = Json::object();
    catalog.buses.forEach([&](BusId id, const Bus& bus) {
        if (Json settings = writer.write(bus); id != masterBusId || settings != Json::object())
            object.add(bus.name, std::move(settings));
    });
    return object;
}

template <class Record>
Json recordsByName(const RecordTable<Record>& records, const RecordWriter& writer) {
    Json object = Json::object();
    records.forEach([&](auto /*id*/, const Record& record) { object.add(record.name, writer.write(record)); });
    return object;
}

Json triggersJson(const Catalog& catalog, const RecordWriter& writer) {
    Json array = Json::array();
    catalog.triggers.forEach([&](TriggerId, const Trigger& trigger) { array.items.push_back(writer.write(trigger)); });
    return array;
}

Json dismissalsJson(const Dismissals& dismissals) {
    Json object = Json::object();
    for (const auto& [kind, abouts] : dismissals)
        std::ranges::transform(abouts, std::back_inserter(object.add(kind, Json::array()).items), Json::ofString);
    return object;
}

} // namespace

Json jsonOf(const Cue& cue, WithComments comments) {
    return RecordWriter(comments).write(cue);
}

Json jsonOf(const Stack& stack, WithComments comments) {
    return RecordWriter(comments).write(stack);
}

Json jsonOf(const Score& score, WithComments comments) {
    return RecordWriter(comments).write(score);
}

Json jsonOf(const Trigger& trigger, WithComments comments) {
    return RecordWriter(comments).write(trigger);
}

std::string writeProjectFile(const Catalog& catalog, WithComments comments) {
    if (catalog.shape == Shape::StackFile) return writeStackFile(catalog, comments);
    const RecordWriter writer(comments);
    Json root = Json::object();
    root.add("cuestack", Json::ofNumber(formatVersion));
    const auto addPath = [&](const char* key, const std::string& path, const char* defaultPath) {
        if (path != defaultPath || writer.hasComment(catalog.comments, key)) root.add(key, Json::ofString(path));
    };
    const auto add = [&](const char* key, Json value) {
        writer.addUnlessEmpty(root, catalog.comments, key, std::move(value));
    };
    addPath("scenario_folder", catalog.scenarioFolder, defaultScenarioFolder);
    addPath("export_folder", catalog.exportFolder, defaultExportFolder);
    add("voices", writer.write(catalog.voices));
    add("media", writer.write(catalog.media));
    root.items.insert(root.items.end(), catalog.unknown.begin(), catalog.unknown.end());
    add("banks", banksJson(catalog, writer));
    add("stacks", stacksJson(catalog, writer));
    add("buses", busesJson(catalog, writer));
    add("parameters", recordsByName(catalog.parameters, writer));
    add("snapshots", recordsByName(catalog.snapshots, writer));
    add("scores", recordsByName(catalog.scores, writer));
    add("instruments", recordsByName(catalog.instruments, writer));
    add("triggers", triggersJson(catalog, writer));
    add("dismissed", dismissalsJson(catalog.dismissed));
    return writeJson(writer.commented(std::move(root), catalog.comments));
}

std::string writeBankFile(const Catalog& catalog, BankId bank) {
    return std::move(writeBankFiles(catalog, {bank})[bank]);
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
    return stacksText(catalog, RecordWriter(comments, Shape::StackFile));
}

std::string writeStackText(const Catalog& catalog) {
    return stacksText(catalog, RecordWriter(WithComments::Yes, catalog.shape));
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
