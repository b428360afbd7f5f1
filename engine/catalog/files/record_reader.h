#pragma once

#include "engine/catalog/catalog.h"
#include "engine/catalog/files/value_reader.h"

namespace cuestack {

/// Turns the JSON of one file into records, as the schema describes them.
class RecordReader : public ValueReader {
public:
    using ValueReader::ValueReader;

    /// Reads a member of a project's root, other than its banks. False when the schema has no such key.
    bool readProjectMember(const Json& member, Catalog& catalog);
    /// Adds the records of one kind: cues to `bank`, and banks without their cues.
    void readRecords(const KindInfo& kind, const Json& records, Catalog& catalog, BankId bank = {});
    /// The bank's own settings; the caller reads its `cues`, and then takes its comments.
    Bank readBank(const Json& object);

    /// One record by itself, as `jsonOf` gives it. It counts only if the reader has not `failed`.
    template <class Record>
    Record read(const Json& object, const std::string& name) {
        Json records = isSavedByName<Record> ? Json::object() : Json::array();
        records.add(name, object);
        Catalog holder;
        readRecords(kindOf<Record>, records, holder);
        forgetTakenComments();
        return failed() ? Record() : tableOf<Record>(holder).records().back();
    }

private:
    /// Wording a place costs more than reading a value, so it waits for a fault.
    struct Place {
        const std::string& record;
        const ElementPlace* element = nullptr;

        std::string text(std::string_view key = {}) const { return within(within(record, describe(element)), key); }
    };

    template <class Record>
    bool fitsLimit(const Json& records, const Catalog& catalog);
    template <class Record>
    void readTable(const Json& records, Catalog& catalog, BankId bank);
    template <class Record>
    void readObject(const Json& object, Record& record, const Place& place);
    /// False when the schema has no such key.
    template <class Record>
    bool readMember(const Json& member, Record& record, const Place& place);
    template <class Record>
    void readField(const Json& member, const Field<Record>& field, Record& record, const Place& place);
    template <class Owner, class Element>
    std::vector<Element> readList(const Json& json, const List<Owner, Element>& list, const Place& place);
    template <class Element>
    void readElement(const Json& item, Element& element, const Place& place);

    // What the schema cannot say: how one key depends on another.
    void readCurvePoints(const Json& object, Curve& curve, const Place& place);
    std::string readFolderPath(const Json& at, const Place& place, const std::string& typed);
    void readFolderName(const Json& item, Folder& folder, std::set<std::string>& taken, const Place& place);
    void readFalloff(const Json& json, Falloff& falloff, const Place& place);
    void readStepKind(const Json& object, ScoreStep& step, const Place& place);
};

} // namespace cuestack
