injectTopK: 2
llm:
  url: http://127.0.0.1:9
  model: none
evolve:
  command: ["true"]
