#pragma once

#include "engine/catalog/checks/cue_checks.h"
#include "engine/catalog/queries/bus_graph.h"

namespace cuestack {

/// The rules that a kind has beyond its schema, for one record at a time.
class RecordChecker {
public:
    RecordChecker(const Catalog& catalog, const NameIndex& names, CueSurvey& survey, std::vector<Finding>& findings)
        : catalog_(catalog), names_(names), survey_(survey), findings_(findings), cues_(catalog, survey),
          graph_(catalog) {}

    void check(CueId id, const Cue& cue);
    void check(FolderId id, const Folder& folder);
    void check(StackId id, const Stack& stack);
    void check(BusId id, const Bus& bus);
    void check(ParameterId id, const Parameter& parameter);
    void check(InstrumentId id, const Instrument& instrument);

private:
    template <class Record>
    Reporter about(IdOf<Record> id, const Record& record) const {
        return {findings_, id, record.line.number, {}};
    }

    const Catalog& catalog_;
    const NameIndex& names_;
    CueSurvey& survey_;
    std::vector<Finding>& findings_;
    CueChecker cues_;
    BusGraph graph_;
};

} // namespace cuestack
