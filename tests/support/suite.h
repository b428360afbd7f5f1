#pragma once

#include <QObject>
#include <QTest>

#include <memory>

namespace cuestack::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

/// Files a Qt Test class under its source file's stem.
bool registerSuite(const char* sourceFile, SuiteFactory factory) noexcept;

/// `PROGRAM [FILE_STEM [QT_TEST_ARGUMENT...]]` runs one suite, or all of them.
int runSuites(int argc, char** argv);

} // namespace cuestack::test

#define CUESTACK_SUITE(Class)                                                                                          \
    [[maybe_unused]] static const bool registered##Class = cuestack::test::registerSuite(                              \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
