# bash-completion loads a file by the name of its command.
bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = %D%/counterstat %D%/tagperf
