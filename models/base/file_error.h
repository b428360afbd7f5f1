#pragma once

#include "models/base/qt_text.h"

#include <stdexcept>

namespace cuestack {

/// Names the file and the cause.
class FileError : public std::runtime_error {
public:
    FileError(const char* action, const std::filesystem::path& file, const QString& cause)
        : std::runtime_error(QString("cannot %1 %2: %3").arg(action, pathToQt(file), cause).toStdString()) {}
};

} // namespace cuestack
