#pragma once

#include "models/scenarios/replay/mix_test.h"

#include <QByteArray>

namespace cuestack::cli {

struct TestedFile {
    QString name;
    TestReport report;
    double seconds = 0;
};

/// A suite for each scenario, and a case for each expectation. A scenario that could not run is one case, in error.
QByteArray junitXml(const std::vector<TestedFile>& files);

} // namespace cuestack::cli
