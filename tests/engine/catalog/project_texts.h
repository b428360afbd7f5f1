#pragma once

#include "engine/catalog/checks/validation.h"
#include "engine/catalog/files/project_reader.h"

#include <QStringList>

#include <map>

namespace cuestack::test {

/// File contents by path. The one that is opened is `p.json`.
using ProjectTexts = std::map<std::string, std::string>;

inline ReadProject readTexts(const ProjectTexts& texts) {
    return readProject("p.json", [&](const std::string& path) {
        if (!texts.contains(path)) throw std::runtime_error("no such file");
        return texts.at(path);
    });
}

inline ReadProject readText(const std::string& text) {
    return readTexts({{"p.json", text}});
}

/// What reading and validation find, a line each.
inline QString reportOf(ReadProject read) {
    if (read.catalog)
        for (const Problem& problem : validate(*read.catalog, NameIndex(*read.catalog), "p.json"))
            read.problems.push_back(problem);
    QStringList lines;
    for (const Problem& problem : read.problems) lines << QString::fromStdString(describe(problem));
    return lines.join('\n');
}

/// JSON is easier to read in a test with single quotes.
inline std::string quotedByDoubles(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

/// A project of one bank, whose cues start on line 2.
inline std::string projectWithCues(const std::string& cues) {
    return "{\"cuestack\": 1, \"banks\": [{\"name\": \"b\", \"cues\": {\n" + cues + "}}]}";
}

} // namespace cuestack::test
