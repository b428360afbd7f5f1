#pragma once

#include "engine/catalog/files/project_reader.h"
#include "models/export/exporter.h"
#include "tests/support/scratch.h"

namespace cuestack::test {

/// A project of one inline bank, and whatever `more` members follow it.
inline std::string projectWith(const std::string& cues, const std::string& more = {}) {
    return R"({"cuestack": 2, "banks": [{"name": "main", "cues": {)" + cues + "}}]" +
           (more.empty() ? "" : ", " + more) + "}";
}

inline Catalog catalogIn(const Scratch& scratch, const std::string& file) {
    return readProject(scratch.path(file)).catalog.value();
}

inline ExportResult exportFrom(const Scratch& scratch, const std::string& project, const std::string& folder,
                               const Progress& progress = {}) {
    return exportProject(catalogIn(scratch, project), scratch.path(project), scratch.path(folder), progress);
}

inline QString problemsOf(const ExportResult& result) {
    QString text;
    for (const Problem& problem : result.problems) text += QString::fromStdString(describe(problem)) + '\n';
    return text;
}

} // namespace cuestack::test
