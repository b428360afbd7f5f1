#pragma once

#include "engine/catalog/catalog.h"

#include <QString>

#include <functional>

/// What can be asked of a record of any kind.
namespace cuestack {

/// Null for the project.
const KindInfo* kindOfSubject(const Subject& subject);
bool exists(const Catalog& catalog, const Subject& subject);
/// Whether the designer chooses its place among those of its kind.
bool isRanked(const Subject& subject);
/// The project and the master bus are always there, under the same name.
bool isPermanent(const Subject& subject);

/// Such as `axe` or `Trigger 3`. Empty when there is no such record.
QString nameOf(const Catalog& catalog, const Subject& subject);
/// Null when the subject has no name of its own.
const std::vector<std::string>* aliasesOf(const Catalog& catalog, const Subject& subject);
/// With a capital, such as `Bus`.
QString titleOf(const KindInfo& kind);
/// "1 bus", "2 buses".
QString counted(qint64 count, const KindInfo& kind);

/// In the order listed.
std::vector<Subject> recordsOf(const Catalog& catalog, const KindInfo& kind);

/// The record of that kind that a name finds, or else `Subject()`. For a cue it indexes them all, so use a
/// `NameIndex` where one is at hand.
Subject findSubject(const Catalog& catalog, const KindInfo& kind, const std::string& name);
/// The same for many names, in the catalog as it is now.
using SubjectFinder = std::function<Subject(const std::string& name)>;
SubjectFinder finderOf(const Catalog& catalog, const KindInfo& kind);

} // namespace cuestack
