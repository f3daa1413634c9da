module github.com/kreltui/kreltui/tools/apitable

go 1.26.0
