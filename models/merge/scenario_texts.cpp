#include "models/merge/scenario_texts.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/name_index.h"
#include "engine/commands/command_table.h"
#include "engine/scenario/expectation.h"
#include "models/base/qt_text.h"
#include "models/files/project_files.h"

#include <QDir>

#include <map>

namespace cuestack {
namespace {

/// A key names the same kind wherever it stands, so a step whose `do` is mistyped follows a rename too.
const KindInfo* kindNamedBy(std::string_view key) {
    static const auto& kinds = *new auto([] {
        std::map<std::string_view, const KindInfo*> all;
        for (const FieldInfo& field : expectationFields()) all.emplace(field.key, field.target);
        for (const CommandType& type : commandTypes())
            for (const CommandKey& field : type.keys) all[field.key] = field.target;
        return all;
    }());
    const auto found = kinds.find(key);
    return found == kinds.end() ? nullptr : found->second;
}

void rewriteNamesInRow(Json& row, const ScenarioNameRewrite& rewrite) {
    for (Json& member : row.items) {
        const KindInfo* kind = kindNamedBy(member.key);
        if (kind && member.type == Json::Type::String) member.text = rewrite(kind->noun, member.text);
        if (kind && member.type == Json::Type::Object)
            for (Json& value : member.items) value.key = rewrite(kind->noun, value.key);
    }
}

/// Keys too, in the order written.
void collectStrings(const Json& value, std::vector<std::string_view>& strings) {
    if (value.type == Json::Type::String) strings.emplace_back(value.text);
    for (const Json& item : value.items) {
        if (value.type == Json::Type::Object) strings.emplace_back(item.key);
        collectStrings(item, strings);
    }
}

/// The same strings as they stand in sound JSON, each with its quotes.
std::vector<std::string_view> stringLiteralsIn(std::string_view text) {
    std::vector<std::string_view> literals;
    for (std::size_t at = 0; (at = text.find_first_of("\"#/", at)) != std::string_view::npos;) {
        if (text[at] == '"') {
            const std::size_t start = at++;
            while (text.at(at) != '"') at += text[at] == '\\' ? 2 : 1;
            literals.push_back(text.substr(start, ++at - start));
        } else if (text.substr(at).starts_with("/*")) {
            at = text.find("*/", at + 2) + 2;
        } else {
            at = text.find_first_of("\r\n", at);
        }
    }
    return literals;
}

std::string withNames(const std::string& text, const ScenarioNameRewrite& rewrite) {
    Problems ignored;
    const std::optional<Json> scenario = parseJson(text, {}, ignored).root;
    if (!scenario) return text;
    Json draft = *scenario;
    for (Json& list : draft.items)
        if (list.key == "steps" || list.key == "expect")
            for (Json& row : list.items) rewriteNamesInRow(row, rewrite);

    std::vector<std::string_view> before;
    std::vector<std::string_view> after;
    collectStrings(*scenario, before);
    collectStrings(draft, after);
    if (before == after) return text;
    const std::vector<std::string_view> literals = stringLiteralsIn(text);
    std::string result;
    std::size_t copied = 0;
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (before[index] == after[index]) continue;
        const std::string_view literal = literals.at(index);
        const auto start = static_cast<std::size_t>(literal.data() - text.data());
        result.append(text, copied, start - copied).append(writeJsonLine(Json::ofString(std::string(after[index]))));
        copied = start + literal.size();
    }
    result.append(text, copied);
    // A parameter's new name may be a key that its step has already.
    return parseJson(result, {}, ignored).root ? result : text;
}

} // namespace

std::string scenarioPathOf(const Catalog& catalog, const QString& name) {
    return QDir::cleanPath(toQt(catalog.scenarioFolder) + '/' + name + ".json").toStdString();
}

QStringList scenarioNamesOnDisk(const Catalog& catalog, const std::filesystem::path& projectFile) {
    const QDir folder(pathToQt(projectFile.parent_path() / pathFromUtf8(catalog.scenarioFolder)));
    QStringList names = folder.entryList({"*.json"}, QDir::Files | QDir::CaseSensitive);
    for (QString& name : names) name.chop(qstrlen(".json"));
    const std::vector<std::string> ownFiles = filesReadFor(catalog, pathToUtf8(projectFile.filename()));
    names.removeIf(
        [&](const QString& name) { return std::ranges::count(ownFiles, scenarioPathOf(catalog, name)) > 0; });
    return names;
}

Scenarios withScenarioNames(Scenarios scenarios, const ScenarioNameRewrite& rewrite) {
    for (QByteArray& text : scenarios)
        if (const QByteArray next = QByteArray::fromStdString(withNames(text.toStdString(), rewrite)); next != text)
            text = next;
    return scenarios;
}

Scenarios relocatedScenarios(const Content& content, const std::filesystem::path& fromFolder,
                             const std::filesystem::path& toFolder) {
    if (fromFolder == toFolder) return content.scenarios;
    const Catalog& catalog = content.catalog;
    const NameIndex names(catalog);
    const std::vector<BankId> banks = banksOpenFirst(catalog);
    const auto rebasedIfFile = [&](std::string_view kind, const std::string& name) {
        if (kind != "cue" || names.find(name, banks)) return name;
        const std::filesystem::path file = pathFromUtf8(name);
        const bool moves = file.is_relative() && QFileInfo(pathToQt(fromFolder / file)).isFile();
        return moves ? pathInProject(fromFolder / file, toFolder) : name;
    };
    return withScenarioNames(content.scenarios, rebasedIfFile);
}

} // namespace cuestack
