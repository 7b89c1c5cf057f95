// The tests of this package use redgauge as a user does: they start the program, point it at a mock provider on
// loopback, and check what it prints, writes and pays for. TestMain puts the test binary on PATH as "redgauge".
//
// There are two kinds of test.
//
// A script is a .txtar file that reads like a terminal. Prefer one wherever commands follow one another.
// script_test.go runs those in testdata and testdata/calls, with:
//
//   - harness_script_commands_test.go: the commands that we add to testscript's;
//   - harness_script_provider_test.go: the mock provider, where a model's name says how it behaves;
//   - harness_script_program_test.go: the program that stands for a user's own guardrail or agent.
//
// A Go test is for what a script can't say: several processes, signals, a database, or a browser. It begins with
// newLab or newBrowser, and its file is named for the behaviour. These tests share:
//
//   - harness_lab_test.go: a folder to work in, and checks on its files;
//   - harness_provider_test.go: the lab's mock provider, which can delay, fail or hold calls;
//   - harness_process_test.go: starting commands, and waiting for them;
//   - harness_viewer_test.go: starting the viewer, and using its pages and forms over HTTP;
//   - harness_browser_test.go: driving Chromium;
//   - harness_link_test.go: a connection to PostgreSQL that can fail;
//   - harness_visitor_test.go: running as a user who can't write.
//
// Wait for the thing itself, with until or untilSaid, and not for a length of time. A test that lacks Chromium is
// skipped, and those that need PostgreSQL run only with REDGAUGE_TEST_ALL set.
package main
