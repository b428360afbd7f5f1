#pragma once

#include <QObject>

#include <stdexcept>

namespace cuestack {

/// Thrown by an edit that cannot be made, with a sentence for the designer.
class EditRefused : public std::runtime_error {
public:
    explicit EditRefused(const QString& why) : std::runtime_error(why.toStdString()) {}
};

} // namespace cuestack
