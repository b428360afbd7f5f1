#pragma once

#include "models/scenarios/label_field.h"
#include "models/scenarios/simulation.h"
#include "models/tables/rule_table.h"

namespace cuestack {

/// One list of the chosen scenario: an object a row, and mostly a key a column.
class ScenarioTable : public RuleTable {
    Q_OBJECT

public:
    /// One undo step.
    bool edit(const QString& undoText, const std::function<void(std::vector<Json>&)>& change);

protected:
    /// `placeWord` is how a problem names a row, as in "step 3".
    ScenarioTable(Workspace& workspace, std::vector<Column> columns, const char* listKey, const char* placeWord,
                  QObject* parent);

    const Json& rowAt(int row) const { return simulation_.files.json()->find(listKey_)->items[row]; }
    Cell keyCell(int row, const FieldInfo& field, const char* key) const;
    bool enterKey(int row, const FieldInfo& field, const char* key, const QString& typed);
    bool editRow(int row, const FieldInfo& field, const std::function<void(Json&)>& change);
    /// The row's worst, with the key that it is about. Empty for none.
    virtual QString faultOf(int row) const;
    Mark activityOf(int row) const override;
    int countRows() const override;

    const Simulation& simulation() const { return simulation_; }

private:
    std::optional<int> rowOf(const Problem& /*problem*/) const override { return std::nullopt; }
    const Problem* worstOf(int row) const;

    Simulation& simulation_;
    const char* listKey_;
    const char* placeWord_;
};

class ScenarioStepTable final : public ScenarioTable {
    Q_OBJECT

public:
    enum Columns {
        NumberColumn,
        AtColumn,
        CommandColumn,
        WhatColumn,
        UnitsColumn,
        EveryColumn,
        SpreadColumn,
        ForColumn,
        WhereColumn,
        RadiusColumn,
        FromColumn,
        ToColumn,
        NoteColumn
    };

    explicit ScenarioStepTable(Workspace& workspace, QObject* parent = nullptr);

    /// Whether any step has a value in it.
    bool isUsed(int column) const;

private:
    Cell cellAt(int row, int column) const override;
    bool enter(int row, int column, const QString& typed) override;
    QString faultOf(int row) const override;
    Mark activityOf(int row) const override;
    /// Null where the step has no use for the column.
    const char* keyAt(int row, int column) const;
    /// Those that no other column shows.
    Json otherKeysOf(int row) const;
    bool enterOtherKeys(int row, const QString& typed);
    bool enterCommand(int row, const QString& typed);
    const FieldInfo& fieldAt(int row, int column) const;
    /// Null unless the step sets a parameter that has labels.
    const LabelField* labelsAt(int row) const;

    mutable std::map<std::string, std::unique_ptr<LabelField>> labelFields_; ///< By the parameter's name.
};

/// The scenario's `expect`, with what each entry measured.
class ScenarioTestTable final : public ScenarioTable {
    Q_OBJECT

public:
    /// The keys follow, as `expectationFields` lists them.
    enum Columns {
        NumberColumn,
        ResultColumn,
        MeasureColumn,
        MinColumn,
        MaxColumn,
        EventColumn,
        ReasonColumn,
        CueColumn,
        BusColumn
    };

    explicit ScenarioTestTable(Workspace& workspace, QObject* parent = nullptr);

private:
    Cell cellAt(int row, int column) const override;
    bool enter(int row, int column, const QString& typed) override;
    Mark activityOf(int row) const override;
    const TestLine* lineAt(int row) const;
    static std::vector<Column> columns();
};

} // namespace cuestack
