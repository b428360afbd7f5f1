#pragma once

#include "models/tables/rule_table.h"

namespace cuestack {

/// One score's steps, with the one that plays and the one that comes next.
class StepTable final : public RuleTable {
    Q_OBJECT

public:
    enum Columns { NumberColumn, KindColumn, WhatColumn, ChanceColumn, StateColumn };

    explicit StepTable(Workspace& workspace, QObject* parent = nullptr);

    void showScore(std::optional<ScoreId> score);
    /// Null when it shows none.
    const Score* score() const;
    /// One undo step.
    bool edit(const QString& undoText, const std::function<void(Score&)>& change);

private:
    int countRows() const override;
    Cell cellAt(int row, int column) const override;
    bool enter(int row, int column, const QString& typed) override;
    std::optional<int> rowOf(const Problem& problem) const override;
    Mark activityOf(int row) const override;
    QString stateOf(int row) const;
    void followMusic();

    std::optional<ScoreId> id_;
    std::optional<std::size_t> playing_;
    std::optional<std::size_t> next_;
};

/// What the music is doing, and what comes next, in a sentence or two.
QString describeMusic(const EngineStatus& status, const Catalog& catalog);

} // namespace cuestack
