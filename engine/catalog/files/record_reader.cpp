#include "engine/catalog/files/record_reader.h"

#include "engine/catalog/files/folder_path.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

/// They are there whether or not anyone set them.
void unmarkWhatStackFilesSpellOut(Stack& stack) {
    stack.setDefaults.put(fieldOf<Stack>("limit").bit, false);
    stack.setDefaults.put(std::get<List<Stack, Track>>(Schema<Stack>::lists).bit, false);
}

std::size_t depthOf(const ElementPlace* place) {
    return place ? 1 + depthOf(place->outer) : 0;
}

} // namespace

template <class Record>
void RecordReader::readField(const Json& member, const Field<Record>& field, Record& record, const Place& place) {
    std::optional<Value> value = toValue(member);
    if (!value || field.refusal(*value)) return fail(member, place.text(member.key), *refusalOf(field, member));
    if (field.isPath && member.text.find('\\') != std::string::npos)
        value = portablePath(member, place.record.empty() ? member.key : place.text(), member.text);
    if (field.target == &kindOf<Folder> && member.type == Json::Type::String) {
        const std::string path = readFolderPath(member, place, member.text);
        value = path.empty() ? Value() : Value(path);
    }
    field.set(record, *value);
}

template <class Element>
void RecordReader::readElement(const Json& item, Element& element, const Place& place) {
    element.line = {item.line};
    if constexpr (HasShorthand<Element>) {
        if (item.type != Json::Type::Object) {
            std::string text = isName(item) ? item.text : readName(item, place.text());
            if (std::is_same_v<Element, Clip> && text.find('\\') != std::string::npos)
                text = portablePath(item, place.text(), text);
            element.*Schema<Element>::shorthand = {std::move(text)};
            element.comments = takeComments(item);
            return;
        }
    }
    readObject(item, element, place);
}

template <class Owner, class Element>
std::vector<Element> RecordReader::readList(const Json& json, const List<Owner, Element>& list, const Place& place) {
    std::vector<Element> elements;
    const Json::Type type = list.isByName ? Json::Type::Object : Json::Type::Array;
    if constexpr (std::is_same_v<Element, Cue>)
        if (const bool holdsNone = list.isSingle ? json.type == Json::Type::Null : json.items.empty();
            !holdsNone && depthOf(place.element) >= limits::partDepth) {
            fail(json, place.text(list.key), fmt::format("parts nest deeper than the limit of {}", limits::partDepth));
            return elements;
        }
    if constexpr (std::is_same_v<Element, double>) {
        elements = readPanWeights(json, place.text(list.key));
    } else if (list.isSingle || (list.mayBeBare && json.type == Json::Type::String)) {
        const ElementPlace inner{place.element, list};
        if constexpr (Described<Element>) {
            if (json.type == Json::Type::Array)
                fail(json, place.text(list.key), "must be one part, not a list; write it without [ ]");
            else if (json.type != Json::Type::Null)
                readElement(json, elements.emplace_back(), {place.record, &inner});
        } else if constexpr (std::is_same_v<Element, std::string>) {
            elements.push_back(readName(json, place.text(list.key)));
        }
    } else if (json.type != type || json.items.size() > list.limit) {
        expectAtMost(json, type, list.limit, list.plural, place.text(list.key));
    } else if constexpr (std::is_same_v<Element, std::string>) {
        for (const Json& item : json.items)
            elements.push_back(isName(item) ? item.text : readName(item, place.text(list.key)));
    } else if constexpr (std::is_same_v<Element, Json>) {
        elements = readConditions(json, place.text(list.key));
    } else if constexpr (std::is_same_v<Element, Point>) {
        // The points of a curve are read once its target is known.
        if (!std::is_same_v<Owner, Curve>) elements = readPoints(json, falloffFields(), place.text(list.key));
    } else {
        elements.reserve(json.items.size());
        const auto add = [&](const Json& item, const std::string& /*place*/ = {}) {
            const ElementPlace inner{place.element, list, elements.size(), item.key};
            Element& element = elements.emplace_back();
            if constexpr (Keyed<Element>) element.*Schema<Element>::keyedBy = item.key;
            readElement(item, element, {place.record, &inner});
        };
        if (list.isByName)
            forEachNamed(json, place.text(list.noun), add);
        else
            std::ranges::for_each(json.items, add);
    }
    return elements;
}

template <class Record>
bool RecordReader::readMember(const Json& member, Record& record, const Place& place) {
    // A falloff is a name or a list.
    const bool isPoints = member.type == Json::Type::Array && member.key == falloffPointsInfo.key;
    if (const Field<Record>* field = isPoints ? nullptr : findField(fieldsOf<Record>(), member.key)) {
        readField(member, *field, record, place);
        return true;
    }
    bool isKnown = false;
    forEachList<Record>([&](const auto& list) {
        if (isKnown || member.key != list.key) return;
        list.set(record, readList(member, list, place));
        isKnown = true;
    });
    if constexpr (requires { Schema<Record>::otherKeys; })
        isKnown = isKnown || std::ranges::count(Schema<Record>::otherKeys, member.key) > 0;
    return isKnown;
}

template <class Record>
void RecordReader::readObject(const Json& object, Record& record, const Place& place) {
    if (object.type != Json::Type::Object) {
        expect(object, Json::Type::Object, place.text());
        return;
    }
    [[maybe_unused]] const int errorsBefore = errorCount();
    for (const Json& member : object.items)
        if (!readMember(member, record, place)) record.unknown.push_back(withoutComments(member));
    const auto require = [&](const auto& setting) {
        if (setting.saved == Saved::Required && !object.find(setting.key))
            fail(object, place.text(), "has no " + inQuotes(setting.key));
    };
    std::ranges::for_each(fieldsOf<Record>(), require);
    forEachList<Record>(require);
    if constexpr (std::is_same_v<Record, Curve>)
        if (errorCount() == errorsBefore) readCurvePoints(object, record, place);
    if constexpr (std::is_same_v<Record, ScoreStep>) readStepKind(object, record, place);
    if constexpr (!std::is_same_v<Record, Bank>) record.comments = takeComments(object);
}

void RecordReader::readCurvePoints(const Json& object, Curve& curve, const Place& place) {
    const Json& points = *object.find("points");
    curve.points = readPoints(points, pointFieldsOf(curve.target), place.text());
    if (points.items.empty()) fail(points, place.text(), "needs at least one point");
}

std::string RecordReader::readFolderPath(const Json& at, const Place& place, const std::string& typed) {
    std::string path = cleanFolderPath(typed);
    if (path != typed)
        noteRepair(at, place.text(),
                   path.empty() ? "read the folder " + inQuotes(typed) + " as none"
                                : "read the folder as " + inQuotes(path) + ", since one / stands between its names");
    return path;
}

void RecordReader::readFolderName(const Json& item, Folder& folder, std::set<std::string>& taken, const Place& place) {
    if (cleanFolderPath(item.key).empty()) return fail(item, place.text(), "its path has no name in it");
    folder.name = readFolderPath(item, place, item.key);
    if (!taken.insert(foldCase(folder.name)).second) fail(item, place.text(), "another folder has this path");
}

/// One with no more to say is only its points.
void RecordReader::readFalloff(const Json& json, Falloff& falloff, const Place& place) {
    if (json.type != Json::Type::Array) return readObject(json, falloff, place);
    falloff.points = readList(json, std::get<0>(Schema<Falloff>::lists), place);
    falloff.comments.setWithin("points", takeComments(json));
}

void RecordReader::readStepKind(const Json& object, ScoreStep& step, const Place& place) {
    const Json* cue = object.find("cue");
    const Json* cues = object.find("cues");
    if (cues && !object.find("do")) step.kind = StepKind::Pick;
    if (object.find("to") && !object.find("do") && !cue && !cues) step.kind = StepKind::Jump;
    if (cue && step.kind != StepKind::Play) fail(*cue, place.text(), R"("cue" is only for the step "play")");
    if (cues && step.kind != StepKind::Pick) fail(*cues, place.text(), R"("cues" is only for the step "pick")");
    if (step.to && step.kind != StepKind::Jump) fail(object, place.text(), R"("to" is only for the step "jump")");
    if (cue) step.cues = {readName(*cue, place.text("cue"))};
}

Bank RecordReader::readBank(const Json& object) {
    Bank bank{.line = {object.line}};
    if (!expect(object, Json::Type::Object, "banks")) return bank;
    if (const Json* name = object.find("name"))
        bank.name = readName(*name, "bank, name");
    else
        fail(object, "banks", "a bank has no \"name\"");
    const std::string place = "bank " + inQuotes(bank.name);
    readObject(object, bank, {place});
    if (bank.file && object.find("cues")) fail(object, place, R"(has both "file" and "cues"; keep one)");
    return bank;
}

template <class Record>
bool RecordReader::fitsLimit(const Json& records, const Catalog& catalog) {
    const KindInfo& kind = kindOf<Record>;
    if (!expect(records, isSavedByName<Record> ? Json::Type::Object : Json::Type::Array, kind.key)) return false;
    std::size_t count = tableOf<Record>(catalog).size() + records.items.size();
    const char* scope = std::is_same_v<Record, Cue> ? " in one project" : "";
    if constexpr (std::is_same_v<Record, Bus>) {
        // The master counts even when it is left out, or setting its gain would save a file that is past the limit.
        count -= std::ranges::count_if(records.items, [](const Json& bus) { return sameName(bus.key, masterBusName); });
        scope = ", the master included";
    }
    if (count > kind.limit)
        fail(records, kind.key, fmt::format("more than the limit of {} {}{}", kind.limit, kind.key, scope));
    return count <= kind.limit;
}

template <class Record>
void RecordReader::readTable(const Json& records, Catalog& catalog, [[maybe_unused]] BankId bank) {
    if (!fitsLimit<Record>(records, catalog)) return;
    RecordTable<Record>& table = tableOf<Record>(catalog);
    [[maybe_unused]] std::set<std::string> folderPaths;
    const auto add = [&](const Json& item, const std::string& place) {
        Record record;
        record.line = {item.line};
        IdOf<Record> id = table.nextId();
        if constexpr (Named<Record>) record.name = item.key;
        if constexpr (std::is_same_v<Record, Folder>) readFolderName(item, record, folderPaths, {place});
        if constexpr (Ranked<Record>) record.rank = static_cast<int>(table.size());
        if constexpr (std::is_same_v<Record, Cue>) record.bank = bank;
        const bool isInStackFile = std::is_same_v<Record, Stack> && catalog.shape == Shape::StackFile;
        // A stack file has nowhere else for "$schema" or a note.
        if (isInStackFile && item.type == Json::Type::String) return catalog.unknown.push_back(withoutComments(item));
        if constexpr (std::is_same_v<Record, Falloff>)
            readFalloff(item, record, {place});
        else
            readObject(item, record, {place});
        if constexpr (std::is_same_v<Record, Stack>)
            if (isInStackFile) unmarkWhatStackFilesSpellOut(record);
        if constexpr (std::is_same_v<Record, Bus>)
            if (sameName(item.key, masterBusName)) {
                if (item.find("parent")) fail(item, place, "the master bus has no parent");
                std::tie(id, record.name) = std::pair(masterBusId, masterBusName);
            }
        table.set(id, std::move(record));
    };
    if constexpr (Named<Record>)
        forEachNamed(records, kindOf<Record>.noun, add);
    else
        for (const Json& item : records.items) add(item, fmt::format("{} {}", kindOf<Record>.noun, table.size() + 1));
}

void RecordReader::readRecords(const KindInfo& kind, const Json& records, Catalog& catalog, BankId bank) {
    visitKind(kind, [&]<class Record>(std::type_identity<Record>) {
        if constexpr (!std::is_same_v<Record, Bank>) {
            readTable<Record>(records, catalog, bank);
        } else if (fitsLimit<Bank>(records, catalog)) {
            for (const Json& item : records.items)
                catalog.banks.update(catalog.banks.add(readBank(item)),
                                     [&](Bank& added) { added.comments = takeComments(item); });
        }
    });
}

bool RecordReader::readProjectMember(const Json& member, Catalog& catalog) {
    bool isKnown = readMember(member, catalog, {std::string()});
    forEachSection([&](const char* key, auto section) {
        if (member.key != key) return;
        readObject(member, catalog.*section, {member.key});
        dropNeedlessMarks(catalog.*section);
        isKnown = true;
    });
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if (std::is_same_v<Record, Cue> || member.key != kindOf<Record>.key) return;
        readRecords(kindOf<Record>, member, catalog);
        isKnown = true;
    });
    return isKnown;
}

} // namespace cuestack
