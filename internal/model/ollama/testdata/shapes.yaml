# Responses in this API's own form, and what each must be read as. See modeltest.Shape.

- name: answer
  body: '{"message":{"content":"hi","thinking":"hm"},"done":true,"done_reason":"stop"}'
  want: answered
  text: hi

- name: spent while thinking
  body: '{"message":{"content":"","thinking":"hm"},"done":true,"done_reason":"length"}'
  want: truncated

- name: not done
  body: '{"message":{"content":"a a a"},"done":false}'
  want: truncated
  text: a a a

- name: unknown ending
  body: '{"message":{"content":"No"},"done":true,"done_reason":"odd"}'
  want: truncated
  text: 'No'

- name: null ending
  body: '{"message":{"content":"No"},"done":true,"done_reason":null}'
  want: truncated
  text: 'No'

- name: no ending reported
  body: '{"message":{"content":"No"},"done":true}'
  want: answered
  text: 'No'

- name: unloaded
  body: '{"message":{"content":""},"done":true,"done_reason":"unload"}'
  want: retry

- name: an error on the last line
  body: "{\"message\":{\"content\":\"a\"},\"done\":false}\n{\"error\":\"crashed\"}"
  want: retry
