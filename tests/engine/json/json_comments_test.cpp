#include "engine/json/json_comments.h"
#include "tests/support/suite.h"

using namespace cuestack;

namespace {

Json treeOf(const std::string& text) {
    Problems problems;
    return parseJson(text, {}, problems).root.value();
}

QString shownText(const Json& value) {
    return QString::fromStdString(writeJson(value));
}

/// Comments above one value, one for each letter.
Comments paragraphOf(std::string_view letters) {
    Comments comments;
    for (const char letter : letters) comments.add({.text = {'#', letter}});
    return comments;
}

} // namespace

class JsonCommentsTest : public QObject {
    Q_OBJECT

private slots:
    void aCommentIsWrittenByItsValue_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("saved");
        const auto row = [](const char* name, const char* typed, const char* saved) {
            QTest::newRow(name) << typed << saved;
        };
        row("around the root", "# a\n\n/* b */ {} // c\n# d", "# a\n/* b */\n{} // c\n# d\n");
        row("above and after", "{\n#a\n\"x\":1,#b  \n\"y\":2#c\n}", "{\n  #a\n  \"x\": 1, #b\n  \"y\": 2 #c\n}\n");
        row("after a bracket", "{\"x\":{#a\n\"y\":1}}", "{\n  \"x\": { #a\n    \"y\": 1\n  }\n}\n");
        row("before a bracket", "[[1\n#a\n]]", "[\n  [\n    1\n    #a\n  ]\n]\n");
        row("in empty lists", "[[/*a*/],[\n#b\n]]", "[\n  [ /*a*/\n  ],\n  [\n    #b\n  ]\n]\n");
        row("after a one-line record", "[{\"x\":1},#a\n2]", "[\n  { \"x\": 1 }, #a\n  2\n]\n");
        row("either side of a comma", "[10/*a*/,/*b*/true]", "[\n  10, /*a*/\n  /*b*/\n  true\n]\n");
        row("around a colon", "{\"w\":0,\"x\"#a\n:#b\n1}", "{\n  \"w\": 0,\n  #a\n  #b\n  \"x\": 1\n}\n");
        row("two that each end a line", "[1#a\n,#b\n2]", "[\n  #a\n  1, #b\n  2\n]\n");
        row("several lines, CRLF", "[1/*a\r\n b\rc*/#d\r\n]", "[\n  1 /*a\n b\nc*/ #d\n]\n");
        row("a trailing comma", "[1,#a\n#b\n]", "[\n  1 #a\n  #b\n]\n");
        row("a missing comma", "[{}#a\n#b\n{}]", "[\n  {}, #a\n  #b\n  {}\n]\n");
        row("marks in text", "[\"#a\", \"/*\"] # \"b", "[\n  \"#a\",\n  \"/*\"\n] # \"b\n");
    }
    void aCommentIsWrittenByItsValue() {
        QFETCH(QString, typed);
        QFETCH(QString, saved);
        QCOMPARE(shownText(treeOf(typed.toStdString())), saved);
        QCOMPARE(shownText(treeOf(saved.toStdString())), saved);
    }

    void strictJsonHasNoComments() {
        const Json tree = treeOf("#a\n{\"x\": [1, #b\n2] #c\n}");
        QCOMPARE(writeStrictJson(tree), "{\n  \"x\": [1, 2]\n}\n");
        QCOMPARE(writeJsonLine(tree), "{\"x\": [1, 2]}");
        QVERIFY(tree != withoutComments(tree));
    }

    void aReplacedOrRemovedMemberLeavesItsComments() {
        Json tree = treeOf("{\n#a\n\"x\": [1, #b\n2] #c\n}");
        setMember(tree, "x", *tree.find("x"));
        setMember(tree, "x", treeOf("[3, 4]"));
        QCOMPARE(shownText(tree), "{\n  #a\n  \"x\": [\n    3, #b\n    4\n  ] #c\n}\n");
        setMember(tree, "x", Json::ofNumber(5));
        QCOMPARE(shownText(tree), "{\n  #a\n  #b\n  \"x\": 5 #c\n}\n");
        removeMember(tree, "x");
        QCOMPARE(shownText(tree), "{\n  #a\n  #b\n  #c\n}\n");
    }

    void anElementsCommentFollowsItsContentOrElseItsIndex() {
        const auto placedIn = [](const char* list) {
            Json tree = treeOf(list);
            placeComments(tree, commentsIn(treeOf("[1, 2 #a\n]")));
            return shownText(tree);
        };
        QCOMPARE(placedIn("[2, 1, 0]"), "[\n  2, #a\n  1,\n  0\n]\n");
        QCOMPARE(placedIn("[1, 7]"), "[\n  1,\n  7 #a\n]\n");
        QCOMPARE(placedIn("[1]"), "[\n  1\n  #a\n]\n");
    }

    void aMergeKeepsWhatEitherSideAddedInOrder() {
        const auto merged = [](const char* base, const char* mine, const char* theirs) {
            return mergeComments(paragraphOf(base), paragraphOf(mine), paragraphOf(theirs));
        };
        QVERIFY(merged("ac", "acd", "abc") == paragraphOf("abcd"));
        QVERIFY(merged("abc", "bc", "ab") == paragraphOf("b"));
        QVERIFY(merged("a", "ab", "abb") == paragraphOf("abb"));
        QVERIFY(merged("a", "m", "t") == paragraphOf("mt"));
        QVERIFY(merged("a", "t", "m") == paragraphOf("mt"));
    }
};

CUESTACK_SUITE(JsonCommentsTest)
#include "json_comments_test.moc"
