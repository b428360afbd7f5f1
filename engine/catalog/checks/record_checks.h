#pragma once

#include "engine/catalog/checks/game_checks.h"
#include "engine/catalog/queries/bus_graph.h"

namespace cuestack {

/// The rules that a kind has beyond its schema, for one record at a time.
class RecordChecker {
public:
    RecordChecker(const Catalog& catalog, const NameIndex& names, std::vector<Finding>& findings)
        : catalog_(catalog), names_(names), findings_(findings), banks_(banksOpenFirst(catalog)), graph_(catalog) {}

    void check(CueId id, const Cue& cue);
    void check(StackId id, const Stack& stack);
    void check(BusId id, const Bus& bus);
    void check(ParameterId id, const Parameter& parameter);
    void check(InstrumentId id, const Instrument& instrument);

private:
    Finding& report(Severity severity, const Subject& subject, std::string part, int line, std::string message);
    void checkPath(const Subject& subject, const char* noun, std::size_t index, int line, const std::string& path);
    void checkClip(CueId id, std::size_t index, const Clip& clip);
    void checkWeights(CueId id, const Cue& cue);
    void checkLayers(CueId id, const Cue& cue);

    const Catalog& catalog_;
    const NameIndex& names_;
    std::vector<Finding>& findings_;
    std::vector<BankId> banks_;
    BusGraph graph_;
};

} // namespace cuestack
