package cli

type pictureCommands struct{}
